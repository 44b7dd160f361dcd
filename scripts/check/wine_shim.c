// Two things that Windows has and Wine 8 lacks: ProcessPrng, and SIG_GET. The scripts build this
// file as bcryptprimitives.dll, beside the program. Nobody needs it on Windows.

#include <signal.h>
#include <windows.h>

BOOLEAN NTAPI SystemFunction036(PVOID buffer, ULONG length);

// Rust takes its random bytes from here, so every Rust program loads this library.
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE buffer, SIZE_T length) {
    return SystemFunction036(buffer, (ULONG)length);
}

typedef void (*Handler)(int);

// SIG_GET only asks for the handler. Wine installs it as one, and Ctrl-C then jumps to address 2.
static Handler signal_with_get(int number, Handler handler) {
    Handler previous = signal(number, handler);
    if (handler == SIG_GET) {
        signal(number, previous);
    }
    return previous;
}

// Points the program's import of `signal` at signal_with_get.
static void replace_signal(void) {
    BYTE *program = (BYTE *)GetModuleHandleW(NULL);
    IMAGE_NT_HEADERS *headers = (void *)(program + ((IMAGE_DOS_HEADER *)program)->e_lfanew);
    IMAGE_DATA_DIRECTORY table = headers->OptionalHeader.DataDirectory[IMAGE_DIRECTORY_ENTRY_IAT];
    void **imports = (void **)(program + table.VirtualAddress);
    void *wines_signal = GetProcAddress(GetModuleHandleW(L"msvcrt.dll"), "signal");
    DWORD protection;
    VirtualProtect(imports, table.Size, PAGE_READWRITE, &protection);
    for (size_t i = 0; i < table.Size / sizeof *imports; i++) {
        if (imports[i] == wines_signal) {
            imports[i] = signal_with_get;
        }
    }
    VirtualProtect(imports, table.Size, protection, &protection);
}

BOOL WINAPI DllMain(HINSTANCE library, DWORD reason, LPVOID reserved) {
    if (reason == DLL_PROCESS_ATTACH) {
        replace_signal();
    }
    return TRUE;
}

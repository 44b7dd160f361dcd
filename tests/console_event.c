// Usage: console_event EVENT FILE COMMAND. Starts the command, waits for the file, and sends the
// program a console event as Windows does, on a thread of its own. Wine sends only Ctrl-C itself.
#include <stdlib.h>
#include <windows.h>

int main(int count, char **words) {
    STARTUPINFOA startup = {.cb = sizeof startup};
    PROCESS_INFORMATION child;
    if (count != 4 || !CreateProcessA(0, words[3], 0, 0, TRUE, 0, 0, 0, &startup, &child)) return 99;
    while (GetFileAttributesA(words[2]) == INVALID_FILE_ATTRIBUTES) Sleep(10);
    Sleep(500);

    DWORD_PTR event = atoi(words[1]);
    void *routine = GetProcAddress(GetModuleHandleA("kernelbase"), "CtrlRoutine");
    HANDLE handlers = CreateRemoteThread(child.hProcess, 0, 0, routine, (void *)event, 0, 0);
    // A window that closes ends the program as soon as its handlers return, or after five seconds.
    WaitForSingleObject(event == CTRL_CLOSE_EVENT ? handlers : child.hProcess, 5000);
    TerminateProcess(child.hProcess, 1);
}

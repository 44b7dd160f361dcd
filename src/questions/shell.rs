//! Commands that are printed for people to paste.

use std::ffi::OsStr;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Shell {
    Posix,
    Cmd,
    #[expect(clippy::enum_variant_names, reason = "that is its name")]
    PowerShell,
}

impl Shell {
    pub fn command(self, program: impl AsRef<OsStr>, arguments: &[impl AsRef<OsStr>]) -> String {
        let mut line = match self {
            Shell::PowerShell => format!("& {}", for_powershell(program.as_ref())),
            _ => self.word(program.as_ref()),
        };
        for argument in arguments {
            line.push(' ');
            line += &self.word(argument.as_ref());
        }
        line
    }

    pub fn word(self, word: &OsStr) -> String {
        match self {
            _ if self.takes_bare(word) => word.to_string_lossy().into(),
            Shell::Posix => for_posix(word),
            Shell::Cmd => for_cmd(word),
            Shell::PowerShell => for_powershell(word),
        }
    }

    fn takes_bare(self, word: &OsStr) -> bool {
        let Some(word) = word.to_str().filter(|word| !word.is_empty()) else { return false };
        let marks = match self {
            Shell::Posix => "+-._/=,%:",
            Shell::Cmd => "+-._/\\:",
            // It would cut `-o.csv` in two at the dot, and take `--` for its own.
            Shell::PowerShell if word.starts_with('-') => {
                if word == "--" {
                    ""
                } else {
                    "-"
                }
            }
            Shell::PowerShell => "+-._/\\:",
        };
        word.chars().all(|letter| letter.is_ascii_alphanumeric() || marks.contains(letter))
    }
}

fn for_posix(word: &OsStr) -> String {
    if let Some(text) = word.to_str().filter(|text| !text.contains(char::is_control)) {
        return format!("'{}'", text.replace('\'', r"'\''"));
    }
    // A name that cannot be shown is given byte by byte.
    let mut escaped = String::new();
    for byte in word.as_encoded_bytes() {
        escaped += &format!("\\x{byte:02x}");
    }
    format!("$'{escaped}'")
}

/// Quotes do not keep cmd from expanding `%name%`, so where a word has two `%`, each stands
/// between them, escaped. One alone names nothing, and Wine's cmd would keep its escape.
fn for_cmd(word: &OsStr) -> String {
    let quoted = |part: &str| {
        // Backslashes before a quote would escape it.
        let trailing = &part[part.trim_end_matches('\\').len()..];
        format!("\"{part}{trailing}\"")
    };
    let word = word.to_string_lossy();
    if word.matches('%').count() < 2 {
        return quoted(&word);
    }
    word.split('%').map(quoted).collect::<Vec<_>>().join("^%")
}

/// It takes curly quotes for quotes too.
fn for_powershell(word: &OsStr) -> String {
    let mut quoted = String::from('\'');
    for letter in word.to_string_lossy().chars() {
        quoted.push(letter);
        quoted.extend("'‘’‚‛".contains(letter).then_some(letter));
    }
    quoted + "'"
}

#[cfg(test)]
mod tests {
    use super::*;

    fn command(shell: Shell) -> String {
        let arguments =
            ["--hand", "6/6 6|5", "-o", "d'água 5%.csv", "--output=-x.csv", "2,4", "--"];
        shell.command(r"C:\My Games\simstats.exe", &arguments)
    }

    #[test]
    fn each_shell_gets_its_own_quotes() {
        assert_eq!(
            command(Shell::Posix),
            r"'C:\My Games\simstats.exe' --hand '6/6 6|5' -o 'd'\''água 5%.csv' --output=-x.csv 2,4 --"
        );
        assert_eq!(
            command(Shell::Cmd),
            r#""C:\My Games\simstats.exe" --hand "6/6 6|5" -o "d'água 5%.csv" "--output=-x.csv" "2,4" --"#
        );
        assert_eq!(
            command(Shell::PowerShell),
            r"& 'C:\My Games\simstats.exe' --hand '6/6 6|5' -o 'd''água 5%.csv' '--output=-x.csv' '2,4' '--'"
        );
    }

    #[test]
    fn cmd_finds_no_variable_in_a_name() {
        assert_eq!(for_cmd("a%OS%.csv".as_ref()), r#""a"^%"OS"^%".csv""#);
    }

    #[test]
    fn a_name_that_cannot_be_shown_is_spelled_in_bytes() {
        assert_eq!(for_posix("a\n".as_ref()), r"$'\x61\x0a'");
    }
}

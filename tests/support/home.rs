use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
    time::Duration,
};

use tempfile::TempDir;

/// For [`Home::write_bot`]: answers with the first empty cell, on any board.
pub const FIRST_EMPTY: &str = r#"before=${diagram%%.*}
    cell=1 row=1 col=1
    while [ -n "$before" ]; do
        case $before in
            /*) row=$((row + 1)) col=1;;
            [XO]*) cell=$((cell + 1)) col=$((col + 1));;
        esac
        before=${before#?}
    done
    case $diagram in *'|'*) echo $cell;; *) echo $row,$col;; esac"#;

/// A home folder that is deleted afterwards.
pub struct Home {
    folder: TempDir,
    pub program: PathBuf,
}

#[derive(Debug, PartialEq)]
pub struct Output {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Home {
    pub fn new() -> Home {
        // Cargo tells tests and benchmarks where the binary is. An example says so itself.
        let program = option_env!("CARGO_BIN_EXE_inarow").unwrap_or_default().into();
        Home { folder: TempDir::new().unwrap(), program }
    }

    pub fn with_config(config: impl AsRef<[u8]>) -> Home {
        let home = Home::new();
        home.write("config/inarow/config.toml", config);
        home
    }

    pub fn path(&self, relative: impl AsRef<Path>) -> PathBuf {
        // Joined part by part, so that it has the system's own separators.
        self.folder.path().join(relative).components().collect()
    }

    pub fn write(&self, relative: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(relative);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, contents).unwrap();
        path
    }

    /// Writes a bot for `sh`, which runs `on_turn` each time that it is asked for a move.
    pub fn write_bot(&self, relative: &str, on_turn: &str) {
        self.write(
            relative,
            format!("while read -r board mark diagram time; do\n{on_turn}\ndone\n"),
        );
    }

    pub fn variables(&self) -> [(&'static str, PathBuf); 10] {
        [
            ("HOME", self.path("")),
            ("USERPROFILE", self.path("")),
            ("TMPDIR", self.path("tmp")),
            ("TMP", self.path("tmp")),
            ("XDG_CONFIG_HOME", self.path("config")),
            ("XDG_DATA_HOME", self.path("data")),
            ("TERM", "xterm-256color".into()),
            ("COLORTERM", "truecolor".into()),
            ("LC_ALL", "C.UTF-8".into()),
            ("NO_COLOR", "".into()),
        ]
    }

    /// The program with `args`, which are split as a shell would.
    pub fn command(&self, args: &str) -> Command {
        let mut command = Command::new(&self.program);
        command.args(split(args)).envs(self.variables()).current_dir(self.path(""));
        command
    }

    /// The same, under a shell's `ulimit` with these flags.
    pub fn limited(&self, flags: &str, args: &str) -> Command {
        let mut command = Command::new("sh");
        command.args(["-c", &format!("ulimit {flags}; exec \"$0\" {args}")]).arg(&self.program);
        command.envs(self.variables()).current_dir(self.path(""));
        command
    }

    /// The texts of the files in a folder of saves, such as `studies`.
    pub fn saved(&self, folder: &str) -> Vec<String> {
        let files = fs::read_dir(self.path("data/inarow").join(folder)).into_iter().flatten();
        files.map(|file| fs::read_to_string(file.unwrap().path()).unwrap()).collect()
    }

    /// Runs the program to its end through pipes.
    pub fn run(&self, args: &str, input: impl Into<Vec<u8>>) -> Output {
        Output::of(self.command(args), input)
    }
}

impl Output {
    pub fn of(command: Command, input: impl Into<Vec<u8>>) -> Output {
        let mut command = assert_cmd::Command::from_std(command);
        let output = command.write_stdin(input).timeout(Duration::from_secs(300)).output().unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Output { code: output.status.code().unwrap(), out, err }
    }

    /// Checks that the run succeeded and printed each of `texts`, in order.
    #[track_caller]
    pub fn says(&self, texts: &[&str]) -> &Output {
        assert_eq!(self.code, 0, "{}", self.err);
        let mut rest = self.out.as_str();
        for text in texts {
            rest = rest
                .split_once(text)
                .unwrap_or_else(|| panic!("{text:?} is missing from\n{}", self.out))
                .1;
        }
        self
    }

    /// Checks the exit status, and that the error holds each of `texts`.
    #[track_caller]
    pub fn fails(&self, code: i32, texts: &[&str]) -> &Output {
        assert_eq!(self.code, code, "{}", self.err);
        for text in texts {
            assert!(self.err.contains(text), "{text:?} is missing from {:?}", self.err);
        }
        self
    }

    /// The JSON objects of a successful run, one for each line.
    #[track_caller]
    pub fn json(&self) -> Vec<serde_json::Value> {
        self.says(&[]).out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

/// Splits at spaces, but not between single quotes.
pub fn split(args: &str) -> Vec<&str> {
    let parts = args.split('\'').enumerate();
    parts
        .flat_map(
            |(n, part)| if n % 2 == 1 { vec![part] } else { part.split_whitespace().collect() },
        )
        .collect()
}

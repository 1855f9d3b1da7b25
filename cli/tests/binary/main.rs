//! The binary as a user runs it.

mod experiments;
mod keys;
mod known_answers;
mod limits;
mod words;

use std::process::{Command, Output};
use std::{fs, path::PathBuf};
use tempfile::TempDir;

/// A scratch folder that starts as a copy of `tests/data`, in which commands run.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(TempDir::new().unwrap());
        for entry in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data")).unwrap() {
            let entry = entry.unwrap();
            fs::copy(entry.path(), folder.0.path().join(entry.file_name())).unwrap();
        }
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.path(name), content).unwrap();
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_quorank"));
        command.args(arguments.split_whitespace()).current_dir(&self.0);
        command
    }

    /// Standard output and standard error of a command that must end with this status.
    #[track_caller]
    fn run(&self, arguments: &str, expected: i32) -> [String; 2] {
        let Output { status, stdout, stderr } = self.command(arguments).output().unwrap();
        let [stdout, stderr] = [stdout, stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!(status.code(), Some(expected), "quorank {arguments}: {stderr}");
        [stdout, stderr]
    }

    #[track_caller]
    fn ok(&self, arguments: &str) -> String {
        let [stdout, _] = self.run(arguments, 0);
        stdout
    }

    #[track_caller]
    fn json(&self, arguments: &str) -> serde_json::Value {
        serde_json::from_str(&self.ok(&format!("{arguments} --json"))).unwrap()
    }

    /// The command must end with this status and no result, and say all of `causes`.
    #[track_caller]
    fn refuses(&self, arguments: &str, status: i32, causes: &[&str]) {
        let [stdout, stderr] = self.run(arguments, status);
        assert_eq!(stdout, "", "quorank {arguments}");
        assert!(causes.iter().all(|cause| stderr.contains(cause)), "quorank {arguments}: {stderr}");
    }
}

/// A text as editors and other systems leave it.
fn as_saved(text: &str) -> [String; 6] {
    [
        text.replace('\n', "\r"),
        text.replace('\n', "\r\n"),
        text.replace('\n', " \n\n"),
        text.replace('\n', "\n  "),
        text.trim_end().into(),
        format!("\u{feff}{text}"),
    ]
}

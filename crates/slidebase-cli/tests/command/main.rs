//! The `slidebase` command, run as its users run it.

mod advice;
mod answers;
mod anysize;
mod cpus;
mod grading;
mod interrupts;
mod judges;
mod licences;
mod links;
#[cfg(unix)]
mod manual;
#[cfg(target_os = "linux")]
mod platforms;
mod proofs;
mod reading;
#[cfg(unix)]
mod released;
mod safety;
mod solves;
mod tables;

use std::{
    env, fs,
    io::Write,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use tempfile::TempDir;

const BINARY: &str = env!("CARGO_BIN_EXE_slidebase");

/// The Windows command, as a program that Linux can run. `cargo xtask wine` sets it for some tests.
fn under_wine() -> Option<String> {
    env::var("SLIDEBASE_UNDER_WINE").ok()
}

fn binary() -> String {
    under_wine().unwrap_or(BINARY.to_owned())
}

/// A working directory, with a table directory inside it.
struct Sandbox(TempDir);

#[derive(Debug)]
struct Outcome {
    code: Option<i32>,
    out: String,
    err: String,
}

impl Sandbox {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn prepare(&self, mut command: Command) -> Command {
        command.current_dir(self.0.path()).env("SLIDEBASE_TABLES", "tables").env_remove("COLUMNS");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    /// `slidebase` with these arguments, which are split at spaces.
    fn command(&self, arguments: &str) -> Command {
        let mut command = self.prepare(Command::new(binary()));
        command.args(arguments.split(' '));
        command
    }

    fn run(&self, arguments: &str) -> Outcome {
        self.pipe(arguments, "")
    }

    fn pipe(&self, arguments: &str, input: &str) -> Outcome {
        finish(self.command(arguments), input)
    }

    /// Runs a line as a user would type it, with quotes but no pipes.
    fn typed(&self, line: &str) -> Outcome {
        let words = shlex::split(line).unwrap();
        assert_eq!(words[0], "slidebase");
        let mut command = self.prepare(Command::new(binary()));
        command.args(&words[1..]);
        finish(command, "")
    }

    /// Runs a shell script that has `slidebase` on its path.
    #[cfg(unix)]
    fn shell(&self, script: &str) -> Outcome {
        let slidebase = binary();
        let directory = Path::new(&slidebase).parent().unwrap().display();
        let mut command = self.prepare(Command::new("sh"));
        command.args(["-c", script]);
        command.env("PATH", format!("{directory}:{}", env::var("PATH").unwrap()));
        finish(command, "")
    }

    /// The text of all the progress files in a directory.
    fn progress(&self, directory: &str) -> String {
        let problems = fs::read_dir(self.path(directory)).unwrap();
        let files = problems.flat_map(|problem| fs::read_dir(problem.unwrap().path()).unwrap());
        files.map(|file| fs::read_to_string(file.unwrap().path()).unwrap()).collect()
    }

    /// The names in a directory, lock files aside.
    fn files(&self, directory: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(directory)).into_iter().flatten();
        let names = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap());
        let mut names: Vec<_> = names.filter(|name| !name.ends_with(".lock")).collect();
        names.sort();
        names
    }
}

/// The README, the changelog and the pages of the manual.
fn pages() -> impl Iterator<Item = PathBuf> {
    let files = fs::read_dir(root().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let manual = files.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    manual.chain(["README.md", "CHANGELOG.md"].map(|name| root().join(name)))
}

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn finish(mut command: Command, input: &str) -> Outcome {
    let mut child = command.spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let done = std::thread::scope(|scope| {
        // The program may stop reading early.
        scope.spawn(move || stdin.write_all(input.as_bytes()));
        child.wait_with_output().unwrap()
    });
    Outcome {
        code: done.status.code(),
        out: String::from_utf8(done.stdout).unwrap(),
        err: String::from_utf8(done.stderr).unwrap(),
    }
}

impl Outcome {
    #[track_caller]
    fn prints(self, out: &str) -> Self {
        self.ends(0, out)
    }

    #[track_caller]
    fn ends(self, code: i32, out: &str) -> Self {
        assert_eq!((self.code, &self.out[..]), (Some(code), out), "{}", self.err);
        self
    }

    #[track_caller]
    fn says(self, part: &str) -> Self {
        assert!(self.err.contains(part), "{part:?} is not in {:?}", self.err);
        self
    }

    #[track_caller]
    fn says_nothing(self) {
        assert_eq!(self.err, "");
    }
}

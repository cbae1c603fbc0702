//! Running slidebase on a system that `mock.c` pretends to be.

use std::fs;

use crate::{Outcome, Sandbox, finish};

/// A sandbox with the mock compiled in it.
pub fn sandbox_with_mock() -> Sandbox {
    let sandbox = Sandbox::new();
    fs::write(sandbox.path("mock.c"), include_str!("mock.c")).unwrap();
    sandbox.shell("cc -shared -fPIC -o mock.so mock.c -ldl").prints("");
    sandbox
}

/// Runs slidebase with one of the mock's variables, given as `NAME=value`.
pub fn run_mocked(sandbox: &Sandbox, setting: &str, arguments: &str) -> Outcome {
    let (variable, value) = setting.split_once('=').unwrap();
    let mut command = sandbox.command(arguments);
    command.env("LD_PRELOAD", sandbox.path("mock.so")).env(variable, value);
    finish(command, "")
}

/// Writes a file of the sandbox, and the directories above it.
pub fn write_file(sandbox: &Sandbox, name: &str, text: &str) {
    let path = sandbox.path(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, text).unwrap();
}

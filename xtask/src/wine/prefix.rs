//! A Wine of the tests' own, which reaches no network.

use std::{
    fs,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use anyhow::Result;

use crate::tools;

/// Wine's C: drive and its server. Dropping it stops every program in it.
pub struct Prefix {
    directory: PathBuf,
}

impl Prefix {
    pub fn start(directory: &Path) -> Result<Self> {
        tools::empty_directory(directory)?;
        let prefix = Self { directory: directory.to_owned() };
        prefix.write_script("sealed", include_str!("sealed.sh"))?;
        prefix.write_script("launch", "#!/bin/sh\nexec \"${0%/*}/sealed\" wine \"$@\"\n")?;

        // Wine's services outlive the program that starts them, and would hold its pipes open.
        for start in [&["wineserver", "--persistent"], &["wineboot", "--init"]] {
            tools::run(prefix.sealed().args(start).stdout(Stdio::null()).stderr(Stdio::null()))?;
        }
        prefix.install_random_library()?;
        Ok(prefix)
    }

    /// A program that runs the Windows program in its arguments.
    pub fn launcher(&self) -> PathBuf {
        self.directory.join("launch")
    }

    /// A program named `slidebase` that runs this one.
    pub fn wrap(&self, program: &Path) -> Result<PathBuf> {
        fs::copy(program, self.directory.join("slidebase.exe"))?;
        self.write_script("slidebase", "#!/bin/sh\nexec \"${0%/*}/launch\" \"$0.exe\" \"$@\"\n")
    }

    fn sealed(&self) -> Command {
        Command::new(self.directory.join("sealed"))
    }

    fn write_script(&self, name: &str, script: &str) -> Result<PathBuf> {
        let path = self.directory.join(name);
        fs::write(&path, script)?;
        tools::run(Command::new("chmod").arg("+x").arg(&path))?;
        Ok(path)
    }

    /// Rust takes its random numbers from a library that Wine 8 lacks.
    fn install_random_library(&self) -> Result<()> {
        let library = self.directory.join("drive_c/windows/system32/bcryptprimitives.dll");
        if library.exists() {
            return Ok(());
        }
        let source = tools::root().join("xtask/src/wine/random.c");
        let mut compiler = Command::new("x86_64-w64-mingw32-gcc");
        tools::run(compiler.arg("-shared").arg(source).arg("-ladvapi32").arg("-o").arg(library))
    }
}

impl Drop for Prefix {
    fn drop(&mut self) {
        let _ = self.sealed().args(["wineserver", "--kill"]).status();
    }
}

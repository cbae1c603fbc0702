//! The C library's archive.

use std::{
    env::consts::EXE_SUFFIX,
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::Result;

use super::{
    archive::{self, Archive},
    expect, host,
};
use crate::{
    bindings::c_library::{HEADER, shared_library},
    tools::{self, VERSION, root},
};

const IS_MSVC: bool = cfg!(target_env = "msvc");
const STATIC_LIBRARY: &str = if IS_MSVC { "slidebase_c.lib" } else { "libslidebase_c.a" };
/// On Windows a program links with this, and not with the shared library itself.
const IMPORT_LIBRARY: &str = if IS_MSVC { "slidebase_c.dll.lib" } else { "libslidebase_c.dll.a" };

pub fn make_and_try(outside: &Path) -> Result<PathBuf> {
    let build = ["build", "--quiet", "--release", "--package=slidebase-c"];
    tools::run(tools::cargo_in(root(), &tools::target()).args(build))?;
    let built = tools::target().join("release");

    let archive = Archive::new(format!("slidebase-c-{VERSION}-{}", host()?))?;
    archive.add(&built.join(shared_library()))?;
    archive.add(&built.join(STATIC_LIBRARY))?;
    if cfg!(windows) {
        archive.add(&built.join(IMPORT_LIBRARY))?;
    }
    archive.add(&root().join(HEADER))?;
    archive.add_manual()?;
    let file = archive.finish()?;
    try_on_a_players_machine(&file, outside)?;
    Ok(file)
}

/// Builds the manual's program, and runs it with nothing left but the shared library beside it.
fn try_on_a_players_machine(file: &Path, outside: &Path) -> Result<()> {
    let makers = tempfile::tempdir()?;
    archive::unpack(file, makers.path())?;
    let program = format!("hints{EXE_SUFFIX}");
    compile_example(makers.path(), &program)?;
    for shipped in [&program, &shared_library()] {
        fs::copy(makers.path().join(shipped), outside.join(shipped))?;
    }
    makers.close()?;
    expect(&mut Command::new(outside.join(program)), outside, "the board is solved")
}

fn compile_example(directory: &Path, program: &str) -> Result<()> {
    fs::write(directory.join("hints.c"), tools::example_in("docs/c.md", "## C and C++", "c")?)?;
    let host = host()?;
    let mut settings = cc::Build::new();
    settings.host(&host).target(&host).opt_level(0).debug(false).cargo_metadata(false);
    let mut compiler = settings.try_get_compiler()?.to_command();
    compiler.current_dir(directory).arg("hints.c");

    let library = if cfg!(windows) { IMPORT_LIBRARY.to_owned() } else { shared_library() };
    compiler.arg(directory.join(library));
    if IS_MSVC {
        compiler.arg(format!("/Fe{program}"));
    } else {
        compiler.args(["-o", program]);
    }
    // Windows looks beside a program by itself.
    if cfg!(target_vendor = "apple") {
        compiler.arg("-Wl,-rpath,@executable_path");
    } else if cfg!(unix) {
        compiler.arg("-Wl,-rpath,$ORIGIN");
    }
    tools::run(&mut compiler)
}

//! Builds the JavaScript package's module and the page, and serves the page.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Result, anyhow};
use base64::{Engine, prelude::BASE64_STANDARD};
use tiny_http::{Request, Server};

use crate::tools::{self, root};

pub const WASM_TARGET: &str = "wasm32-unknown-unknown";
/// The files of the package that the page loads.
const PACKAGE_FILES: [&str; 6] =
    ["slidebase.js", "solver.js", "game.js", "values.js", "wasm.js", "slidebase.wasm"];

#[derive(clap::Args)]
pub struct Args {
    /// Write the site, and do not serve it
    #[arg(long)]
    build_only: bool,
    /// The port on localhost; 0 picks a free one
    #[arg(long, default_value_t = 8015, conflicts_with = "build_only")]
    port: u16,
}

pub fn run(args: &Args) -> Result<()> {
    let site = build()?;
    eprintln!("The site is in {}", site.display());
    if args.build_only { Ok(()) } else { serve(&site, args.port) }
}

/// The JavaScript package's directory.
pub fn package() -> PathBuf {
    root().join("crates/slidebase-wasm")
}

/// Where Cargo builds the module.
pub fn wasm_target_directory() -> PathBuf {
    tools::target().join("wasm")
}

/// Puts the module in the package, and returns the directory of the static site.
pub fn build() -> Result<PathBuf> {
    build_package()?;
    let site = tools::target().join("web");
    write_site(&site)?;
    Ok(site)
}

/// Adds the files that the package ships and the repository does not keep.
fn build_package() -> Result<()> {
    let mut cargo = wasm_cargo()?;
    cargo.args(["build", "--release", "--target", WASM_TARGET]);
    cargo.arg("--target-dir").arg(wasm_target_directory());
    tools::run(&mut cargo)?;

    let built = wasm_target_directory().join(WASM_TARGET).join("release/slidebase_wasm.wasm");
    let module = fs::read(built)?;
    fs::write(package().join("slidebase.wasm"), &module)?;
    let base64 = BASE64_STANDARD.encode(&module);
    fs::write(package().join("embedded.js"), format!("export default \"{base64}\";\n"))?;

    for licence in ["LICENSE-APACHE", "LICENSE-MIT"] {
        fs::copy(root().join(licence), package().join(licence))?;
    }
    Ok(())
}

fn write_site(site: &Path) -> Result<()> {
    tools::empty_directory(site)?;
    let mut names = Vec::new();
    for file in fs::read_dir(package().join("page"))? {
        let file = file?;
        fs::copy(file.path(), site.join(file.file_name()))?;
        names.push(file.file_name().to_string_lossy().into_owned());
    }
    for name in PACKAGE_FILES {
        fs::copy(package().join(name), site.join(name))?;
        names.push(name.to_owned());
    }
    // The service worker keeps a copy of each file in this list. The names are plain, so their
    // `Debug` form is JSON.
    fs::write(site.join("files.json"), format!("{names:?}"))?;
    Ok(())
}

/// A Cargo, in the package, that can build WebAssembly.
pub fn wasm_cargo() -> Result<Command> {
    let mut cargo = tools::cargo_for(WASM_TARGET)?;
    cargo.current_dir(package());
    Ok(cargo)
}

fn serve(site: &Path, port: u16) -> Result<()> {
    let server = Server::http(("127.0.0.1", port))
        .map_err(|cause| anyhow!("cannot use port {port} (choose another with --port): {cause}"))?;
    println!("Serving http://{}/ until Ctrl-C", server.server_addr());
    for request in server.incoming_requests() {
        // A browser that has gone away is no reason to stop.
        let _ = respond(site, request);
    }
    Ok(())
}

fn respond(site: &Path, request: Request) -> io::Result<()> {
    let Some(path) = find_file(site, request.url()) else {
        return send(request, "404 Not Found", "text/plain", &[]);
    };
    send(request, "200 OK", content_type(&path), &fs::read(&path)?)
}

/// Writes the response by hand, to ask that the connection be closed, which tiny_http's own responses
/// cannot. Otherwise it can leave the last connections of a burst waiting until others close.
fn send(request: Request, status: &str, content_type: &str, body: &[u8]) -> io::Result<()> {
    let mut out = request.into_writer();
    write!(out, "HTTP/1.1 {status}\r\n")?;
    write!(out, "Content-Type: {content_type}\r\n")?;
    write!(out, "Content-Length: {}\r\n", body.len())?;
    write!(out, "Connection: close\r\n\r\n")?;
    out.write_all(body)?;
    out.flush()
}

/// The file at the top of the site that a URL names. Nothing else is served.
fn find_file(site: &Path, url: &str) -> Option<PathBuf> {
    let name = match url.split('?').next()?.strip_prefix('/')? {
        "" => "index.html",
        name => name,
    };
    let file = fs::read_dir(site).ok()?.flatten().find(|file| file.file_name() == name)?;
    Some(file.path())
}

fn content_type(path: &Path) -> &'static str {
    match path.extension().and_then(|extension| extension.to_str()) {
        Some("css") => "text/css",
        Some("html") => "text/html",
        Some("js") => "text/javascript",
        Some("json") => "application/json",
        Some("svg") => "image/svg+xml",
        Some("wasm") => "application/wasm",
        _ => "application/octet-stream",
    }
}

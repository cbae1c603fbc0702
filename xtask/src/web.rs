//! Builds the JavaScript package's module and the page, and serves the page.

use std::{
    fs,
    io::Write,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Result, anyhow};
use base64::{Engine, prelude::BASE64_STANDARD};
use tiny_http::Server;

use crate::tools::{self, root};

const WASM: &str = "wasm32-unknown-unknown";
/// The files of the package that the page loads.
const DOWNLOAD: [&str; 6] =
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

/// Puts the module in the package, and returns the directory of the static site.
pub fn build() -> Result<PathBuf> {
    let (work, site) = (tools::target().join("wasm"), tools::target().join("web"));
    let flags = ["build", "--release", "--target", WASM, "--target-dir"];
    tools::run(wasm_cargo()?.args(flags).arg(&work))?;
    let module = work.join(WASM).join("release/slidebase_wasm.wasm");
    fs::copy(&module, package().join("slidebase.wasm"))?;
    let text = BASE64_STANDARD.encode(fs::read(module)?);
    fs::write(package().join("embedded.js"), format!("export default \"{text}\";\n"))?;
    for licence in ["LICENSE-APACHE", "LICENSE-MIT"] {
        fs::copy(root().join(licence), package().join(licence))?;
    }

    tools::empty_directory(&site)?;
    for file in fs::read_dir(package().join("page"))? {
        let file = file?;
        fs::copy(file.path(), site.join(file.file_name()))?;
    }
    for name in DOWNLOAD {
        fs::copy(package().join(name), site.join(name))?;
    }
    // For the service worker, which keeps a copy of each.
    let names =
        fs::read_dir(&site)?.map(|file| Ok(file?.file_name().to_string_lossy().into_owned()));
    fs::write(site.join("files.json"), format!("{:?}", names.collect::<Result<Vec<_>>>()?))?;
    Ok(site)
}

/// A Cargo, in the package, that can build WebAssembly.
pub fn wasm_cargo() -> Result<Command> {
    let mut cargo = tools::cargo_for(WASM)?;
    cargo.current_dir(package());
    Ok(cargo)
}

fn serve(site: &Path, port: u16) -> Result<()> {
    let server = Server::http(("127.0.0.1", port))
        .map_err(|cause| anyhow!("cannot use port {port} (choose another with --port): {cause}"))?;
    println!("Serving http://{}/ until Ctrl-C", server.server_addr());
    for request in server.incoming_requests() {
        let (status, (bytes, kind)) = match file(site, request.url()) {
            Some(found) => ("200 OK", found),
            None => ("404 Not Found", (Vec::new(), "text/plain")),
        };
        // tiny_http can leave a burst's last connections waiting until others close, and its own
        // responses cannot ask for that.
        let head = format!(
            "HTTP/1.1 {status}\r\nContent-Type: {kind}\r\nContent-Length: {}\r\nConnection: close\r\n\r\n",
            bytes.len()
        );
        let mut out = request.into_writer();
        // A browser that has gone away is no reason to stop.
        let _ = out.write_all(&[head.as_bytes(), &bytes].concat()).and_then(|()| out.flush());
    }
    Ok(())
}

/// The bytes and the type of a file at the top of the site. Nothing else is served.
fn file(site: &Path, url: &str) -> Option<(Vec<u8>, &'static str)> {
    let name = url.split('?').next()?.strip_prefix('/')?;
    let name = if name.is_empty() { "index.html" } else { name };
    let path = fs::read_dir(site).ok()?.flatten().find(|file| file.file_name() == name)?.path();
    let kind = match path.extension()?.to_str()? {
        "css" => "text/css",
        "html" => "text/html",
        "js" => "text/javascript",
        "json" => "application/json",
        "svg" => "image/svg+xml",
        "wasm" => "application/wasm",
        _ => "application/octet-stream",
    };
    Some((fs::read(path).ok()?, kind))
}

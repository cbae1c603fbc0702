//! Builds the JavaScript package's module and the page, and serves the page.

use std::{
    collections::BTreeMap,
    fs,
    net::{Ipv4Addr, TcpListener},
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result};
use base64::{Engine, prelude::BASE64_STANDARD};
use oxhttp::{
    Server,
    model::{Body, Response, StatusCode, header::CONTENT_TYPE},
};
use sha2::{Digest, Sha256};

use crate::{
    toolchains,
    tools::{self, LICENCES, root},
};

pub const WASM_TARGET: &str = "wasm32-unknown-unknown";
/// The files of the package that the page loads.
const PACKAGE_FILES: [&str; 6] =
    ["slidebase.js", "solver.js", "game.js", "values.js", "wasm.js", "slidebase.wasm"];
const SERVICE_WORKER: &str = "offline.js";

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
    if args.build_only { Ok(()) } else { serve(site, args.port) }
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

    for licence in LICENCES {
        fs::copy(root().join(licence), package().join(licence))?;
    }
    Ok(())
}

fn write_site(site: &Path) -> Result<()> {
    tools::empty_directory(site)?;
    for file in fs::read_dir(package().join("page"))? {
        let file = file?;
        fs::copy(file.path(), site.join(file.file_name()))?;
    }
    for name in PACKAGE_FILES {
        fs::copy(package().join(name), site.join(name))?;
    }
    stamp_service_worker(site)
}

/// Tells the service worker which build it belongs to, and what each file of that holds.
fn stamp_service_worker(site: &Path) -> Result<()> {
    let mut hashes = BTreeMap::new();
    for file in fs::read_dir(site)? {
        let file = file?;
        let address = match file.file_name().to_string_lossy().as_ref() {
            SERVICE_WORKER => continue,
            "index.html" => "./".to_owned(),
            name => name.to_owned(),
        };
        hashes.insert(address, integrity(&fs::read(file.path())?));
    }
    // The names are plain, so the map's `Debug` form is JavaScript.
    let files = format!("{hashes:#?}");
    let build = integrity(files.as_bytes());
    let path = site.join(SERVICE_WORKER);
    let script = fs::read_to_string(&path)?;
    Ok(fs::write(path, format!("const BUILD = {build:?};\nconst FILES = {files};\n\n{script}"))?)
}

/// A hash in the form that browsers check.
fn integrity(bytes: &[u8]) -> String {
    format!("sha256-{}", BASE64_STANDARD.encode(Sha256::digest(bytes)))
}

/// A Cargo, in the package, that can build WebAssembly.
pub fn wasm_cargo() -> Result<Command> {
    let mut cargo = toolchains::cargo_for(WASM_TARGET)?;
    cargo.current_dir(package());
    Ok(cargo)
}

fn serve(site: PathBuf, port: u16) -> Result<()> {
    // The server cannot say which port it was given, so a free one is found first.
    let cannot_use = || format!("cannot use port {port}; choose another with --port");
    let address =
        TcpListener::bind((Ipv4Addr::LOCALHOST, port)).with_context(cannot_use)?.local_addr()?;
    let server = Server::new(move |request| respond(&site, request.uri().path()));
    let listening = server.bind(address).spawn().with_context(cannot_use)?;
    println!("Serving http://{address}/ until Ctrl-C");
    Ok(listening.join()?)
}

fn respond(site: &Path, url_path: &str) -> Response<Body> {
    let file = find_file(site, url_path).and_then(|path| Some((fs::read(&path).ok()?, path)));
    let response = match file {
        Some((bytes, path)) => {
            Response::builder().header(CONTENT_TYPE, content_type(&path)).body(bytes.into())
        }
        None => Response::builder().status(StatusCode::NOT_FOUND).body(Body::empty()),
    };
    response.expect("the status and the header are valid")
}

/// The file at the top of the site that a URL names. Nothing else is served.
fn find_file(site: &Path, url_path: &str) -> Option<PathBuf> {
    let name = match url_path.strip_prefix('/')? {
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
        Some("svg") => "image/svg+xml",
        Some("wasm") => "application/wasm",
        _ => "application/octet-stream",
    }
}

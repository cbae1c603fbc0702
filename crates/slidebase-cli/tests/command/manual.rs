//! Every command in the README, the manual and the help does what it shows.
#![cfg(unix)]

use std::{
    fs,
    os::unix::fs::symlink,
    path::{Path, PathBuf},
};

use crate::Sandbox;

/// Each `$ command` in a page's `console` blocks, with the lines that follow it.
fn examples(page: &str) -> Vec<(&str, String)> {
    let blocks = page.split("```console").skip(1).filter_map(|block| block.split("```").next());
    let example = |text| {
        let (command, output) = str::split_once(text, '\n').unwrap_or((text, ""));
        (command, output.trim_end_matches('\n').to_owned())
    };
    blocks.flat_map(|block| block.split("\n$ ").skip(1)).map(example).collect()
}

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn pages() -> impl Iterator<Item = PathBuf> {
    let files = fs::read_dir(root().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let manual = files.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    manual.chain(["README.md", "CHANGELOG.md"].map(|name| root().join(name)))
}

#[test]
fn the_manual_shows_true_output() {
    let mut count = 0;
    for page in pages() {
        let sandbox = Sandbox::new();
        let mut setting = "";
        if page.ends_with("README.md") {
            // It is run in a checkout, whose `tables` is no table directory.
            symlink(root().join("tables"), sandbox.path("tables")).unwrap();
            setting = "export SLIDEBASE_TABLES=cache; ";
        }
        let text = fs::read_to_string(&page).unwrap();
        for (command, expected) in examples(&text) {
            let printed = sandbox.shell(&format!("exec 2>&1; {setting}{command}")).out;
            assert_eq!(printed.trim_end_matches('\n'), expected, "{}: {command}", page.display());
            count += 1;
        }
    }
    assert!(count > 20, "found only {count} examples");
}

#[test]
fn every_command_has_an_example_that_runs() {
    let sandbox = Sandbox::new();
    let listed = |parent: &str| -> Vec<String> {
        let help = sandbox.shell(&format!("slidebase {parent} --help")).out;
        let lines = help
            .split_once("Commands:\n")
            .unwrap()
            .1
            .lines()
            .map_while(|line| line.split_whitespace().next());
        lines.filter(|&name| name != "help").map(|name| format!("{parent} {name}")).collect()
    };
    for command in [listed(""), listed("table")].concat() {
        let help = sandbox.shell(&format!("slidebase {command} --help")).out;
        let example = help.split_once("Example:\n").unwrap().1.lines().next().unwrap();
        assert!(example.contains(command.trim()), "{example}");
        assert_eq!(sandbox.shell(example).code, Some(0), "{example}");
    }
}

/// The name by which a link finds a heading.
fn anchor(heading: &str) -> String {
    let kept = heading.trim().chars().filter(|&c| c.is_alphanumeric() || " -_".contains(c));
    kept.collect::<String>().to_lowercase().replace(' ', "-")
}

/// A page without its blocks of code.
fn prose(page: &Path) -> String {
    fs::read_to_string(page).unwrap().split("```").step_by(2).collect()
}

#[test]
fn every_link_of_the_manual_leads_somewhere() {
    let mut count = 0;
    for page in pages() {
        let text = prose(&page);
        let links = text.split("](").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0));
        for link in links.filter(|link| !link.starts_with("https://")) {
            let (file, wanted) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            assert!(target.exists(), "{}: {link}", page.display());
            if !wanted.is_empty() {
                let target = prose(&target);
                let mut headings = target.lines().filter_map(|line| line.strip_prefix('#'));
                let is_found =
                    headings.any(|heading| anchor(heading.trim_start_matches('#')) == wanted);
                assert!(is_found, "{}: {link}", page.display());
            }
            count += 1;
        }
    }
    assert!(count > 50, "found only {count} links");
}

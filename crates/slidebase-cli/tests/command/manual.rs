//! Every command in the README, the manual and the help does what it shows.

use std::{fs, os::unix::fs::symlink};

use crate::{Sandbox, pages, root, under_wine};

/// Each `$ command` in a page's `console` blocks, with the lines that follow it.
fn examples(page: &str) -> Vec<(&str, String)> {
    let blocks = page.split("```console").skip(1).filter_map(|block| block.split("```").next());
    let example = |text| {
        let (command, output) = str::split_once(text, '\n').unwrap_or((text, ""));
        (command, output.trim_end_matches('\n').to_owned())
    };
    blocks.flat_map(|block| block.split("\n$ ").skip(1)).map(example).collect()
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
            let printed = if under_wine().is_some() { printed.replace('\\', "/") } else { printed };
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

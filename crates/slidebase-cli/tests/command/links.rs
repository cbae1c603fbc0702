//! The links of the README and the manual, and the licences that each package carries.

use std::{fs, path::Path};

use crate::{pages, root};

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

/// On Windows a symbolic link is checked out as a file that holds only its path.
#[test]
fn each_packages_licences_are_true_copies() {
    let crates = fs::read_dir(root().join("crates")).unwrap().map(|entry| entry.unwrap().path());
    let mut count = 0;
    for package in crates.chain([root().join("tables")]) {
        for name in ["LICENSE-APACHE", "LICENSE-MIT"] {
            let copy = package.join(name);
            if let Ok(text) = fs::read(&copy) {
                assert!(!copy.is_symlink(), "{}", copy.display());
                assert!(text == fs::read(root().join(name)).unwrap(), "{}", copy.display());
                count += 1;
            }
        }
    }
    assert!(count >= 16, "found only {count} copies");
}

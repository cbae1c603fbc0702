//! The links of the README and the manual.

use std::{fs, path::Path};

use crate::pages;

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

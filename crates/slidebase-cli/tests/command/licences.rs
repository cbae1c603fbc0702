//! The licences that each package carries.

use std::fs;

use crate::root;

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

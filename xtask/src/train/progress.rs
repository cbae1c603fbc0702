//! Keeps what each course has learned on disk, so that training goes on after a stop.

use std::{
    env, fs,
    hash::{DefaultHasher, Hash, Hasher},
    io::Write,
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use anyhow::{Context, Result};
use serde::{Serialize, de::DeserializeOwned};
use tempfile::NamedTempFile;

/// The most work that a stop loses.
const TIME_BETWEEN_SAVES: Duration = Duration::from_secs(30);

/// A directory with a file for each course that has begun.
pub struct Progress {
    directory: PathBuf,
}

impl Progress {
    /// That of a seed. It belongs to this very program, since other code may learn something else.
    pub fn open(parent: &Path, seed: u64) -> Result<Self> {
        let mut hasher = DefaultHasher::new();
        (fs::read(env::current_exe()?)?, seed).hash(&mut hasher);
        let directory = parent.join(format!("{:016x}", hasher.finish()));
        fs::create_dir_all(&directory)
            .with_context(|| format!("cannot create {}", directory.display()))?;
        Ok(Self { directory })
    }

    /// Takes a course through those of its steps that no earlier run has saved. `step` is told how many are done.
    pub fn run<S: Serialize + DeserializeOwned>(
        &self,
        course: &str,
        steps: usize,
        start: S,
        mut step: impl FnMut(&mut S, usize),
    ) -> Result<S> {
        let path = self.directory.join(course);
        let (mut done, mut state) = if path.exists() { load(&path)? } else { (0, start) };
        let mut last_save = Instant::now();
        while done < steps {
            step(&mut state, done);
            done += 1;
            if done == steps || last_save.elapsed() >= TIME_BETWEEN_SAVES {
                self.save(&path, &(done, &state))?;
                last_save = Instant::now();
                eprintln!("{course}: {done} of {steps}");
            }
        }
        Ok(state)
    }

    fn save(&self, path: &Path, saved: &impl Serialize) -> Result<()> {
        let mut file = NamedTempFile::new_in(&self.directory)?;
        file.write_all(&bincode::serde::encode_to_vec(saved, bincode::config::standard())?)?;
        file.as_file().sync_all()?;
        file.persist(path)?;
        Ok(())
    }

    /// Forgets it all, so that the next run learns anew.
    pub fn remove(self) -> Result<()> {
        Ok(fs::remove_dir_all(self.directory)?)
    }
}

fn load<T: DeserializeOwned>(path: &Path) -> Result<T> {
    let decoded = bincode::serde::decode_from_slice(&fs::read(path)?, bincode::config::standard());
    let (saved, _) = decoded.with_context(|| format!("cannot read {}", path.display()))?;
    Ok(saved)
}

//! Keeps a search's progress in a directory, where other runs and other hosts can take it up.
//!
//! Each writer has a file of its own, and every file holds only facts that stay true. So a reader may
//! merge any of them in any order, and one that is missing, old or damaged costs only its work.

mod file;
mod progress;

use std::{
    fs,
    io::Write,
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use slidebase_core::search::Steps;

pub use self::file::Problem;
use self::progress::Progress;
use super::{
    job::{Job, Refuted},
    share::Share,
};
use crate::{Error, Event, Options, tables::files::AtomicFile};

/// The most work that a kill can lose.
const SAVE_INTERVAL: Duration = Duration::from_secs(3);

const EXTENSION: &str = "progress";
/// A share's best path has a small file of its own, which the other shares read while they run.
const PATH_PREFIX: &str = "path-";

/// The progress of the search for one board, in memory and on disk.
pub struct Checkpoint<'a> {
    options: &'a Options,
    problem: Problem,
    /// This problem's own directory, inside the user's.
    directory: PathBuf,
    /// The name of this writer's file.
    name: String,
    /// What all the files say, and what this run has learned.
    known: Progress,
    /// The part of that which belongs in this writer's file.
    own: Progress,
    has_unsaved_work: bool,
    next_save: Instant,
}

impl<'a> Checkpoint<'a> {
    /// Reads all that a directory has on a problem, for a share or for the whole search.
    pub fn open(
        root: &Path,
        problem: Problem,
        share: Option<Share>,
        options: &'a Options,
    ) -> Result<Self, Error> {
        let directory = root.join(problem.directory_name());
        fs::create_dir_all(&directory).map_err(Error::io(root))?;
        let name = match share {
            Some(share) => format!("share-{}-of-{}.{EXTENSION}", share.number(), share.count()),
            None => format!("whole.{EXTENSION}"),
        };
        let mut checkpoint = Self {
            options,
            problem,
            directory,
            name,
            known: Progress::default(),
            own: Progress::default(),
            has_unsaved_work: false,
            next_save: Instant::now() + SAVE_INTERVAL,
        };
        for name in checkpoint.file_names()? {
            let progress = checkpoint.read(&name);
            checkpoint.known.merge(&progress, checkpoint.problem.puzzle.metric());
            if name == checkpoint.name {
                checkpoint.own = progress;
            }
        }
        Ok(checkpoint)
    }

    /// The path that a finished search gave.
    pub fn answer(&self) -> Option<Steps> {
        self.known.answer
    }

    /// The shortest path that any share has met, and of those the first.
    pub fn best_path(&self) -> Option<Steps> {
        self.known.best_path
    }

    /// The jobs that any run has done.
    pub fn refuted(&self) -> &Refuted {
        &self.known.refuted
    }

    /// Notes that these jobs hold no path.
    pub fn record_refuted(&mut self, jobs: &[Job]) {
        for &job in jobs {
            self.known.refuted.add(job);
            self.own.refuted.add(job);
            self.has_unsaved_work = true;
        }
    }

    /// Notes a path that every share comes to know by itself, so that none need be told.
    pub fn know_path(&mut self, path: Steps) {
        self.known.offer_path(path, self.problem.puzzle.metric());
        self.own.offer_path(path, self.problem.puzzle.metric());
        self.has_unsaved_work = true;
    }

    /// Tells the other shares of a path at once, since it lowers the length that they must search.
    pub fn publish_path(&mut self, path: Steps) -> Result<(), Error> {
        self.known.offer_path(path, self.problem.puzzle.metric());
        let progress = Progress { best_path: self.known.best_path, ..Progress::default() };
        self.write(&format!("{PATH_PREFIX}{}", self.name), &progress)
    }

    pub fn record_answer(&mut self, path: Steps) {
        // The answer makes the rest needless.
        self.own = Progress { answer: Some(path), ..Progress::default() };
        self.has_unsaved_work = true;
    }

    pub fn is_save_due(&self) -> bool {
        Instant::now() >= self.next_save
    }

    /// Writes this run's file, if it has news.
    pub fn save(&mut self) -> Result<(), Error> {
        if self.has_unsaved_work {
            self.write(&self.name, &self.own)?;
            self.has_unsaved_work = false;
        }
        self.next_save = Instant::now() + SAVE_INTERVAL;
        Ok(())
    }

    /// Reads the paths that other shares have met since this one began.
    pub fn read_paths(&mut self) -> Result<(), Error> {
        for name in self.file_names()? {
            if name.starts_with(PATH_PREFIX)
                && let Ok(progress) = file::read(&self.directory.join(name), &self.problem)
            {
                self.known.merge(&progress, self.problem.puzzle.metric());
            }
        }
        Ok(())
    }

    fn file_names(&self) -> Result<Vec<String>, Error> {
        let entries = fs::read_dir(&self.directory).map_err(Error::io(&self.directory))?;
        let names = entries.flatten().filter_map(|entry| entry.file_name().into_string().ok());
        Ok(names.filter(|name| Path::new(name).extension() == Some(EXTENSION.as_ref())).collect())
    }

    /// What a file says or, if it cannot be trusted, nothing.
    fn read(&self, name: &str) -> Progress {
        let path = self.directory.join(name);
        file::read(&path, &self.problem).unwrap_or_else(|fault| {
            self.options.tell(Event::IgnoringProgress { path: &path, cause: &fault.to_string() });
            Progress::default()
        })
    }

    fn write(&self, name: &str, progress: &Progress) -> Result<(), Error> {
        let path = self.directory.join(name);
        let mut out = AtomicFile::create(&path)?;
        out.write_all(file::encode(&self.problem, progress).as_bytes())
            .map_err(Error::io(&path))?;
        out.commit()
    }
}

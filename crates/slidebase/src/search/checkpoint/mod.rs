//! Keeps a search's progress in a directory, where other runs and other hosts can take it up.
//!
//! Each writer keeps its work in a file of its own, and shares pass their best path through one more. Every
//! file holds only facts that stay true. So a reader may merge any of them in any order, and one that is
//! missing, old or damaged costs only its work.
//!
//! There may be thousands of shares, so a share neither lists the directory nor opens another's file.

mod file;
mod progress;
#[cfg(test)]
mod tests;

use std::{
    fs,
    io::{ErrorKind, Write},
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use slidebase_core::search::Steps;

pub use self::file::Problem;
use self::{file::Fault, progress::Progress};
use super::{
    job::{Job, Refuted},
    share::Share,
};
use crate::{
    Error, Event, Options,
    tables::files::{AtomicFile, clear_leftovers},
};

/// The most work that a kill can lose.
const SAVE_INTERVAL: Duration = Duration::from_secs(3);

const EXTENSION: &str = "progress";
const FILE_OF_THE_WHOLE: &str = "whole.progress";
/// The best path that any share has met. All of them write it.
const FILE_OF_THE_PATH: &str = "path.progress";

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
    has_warned: bool,
    next_save: Instant,
}

impl<'a> Checkpoint<'a> {
    /// Reads what a directory has on a problem, for a share or for the whole search.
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
            None => FILE_OF_THE_WHOLE.to_owned(),
        };
        let mut checkpoint = Self {
            options,
            problem,
            directory,
            name,
            known: Progress::default(),
            own: Progress::default(),
            has_unsaved_work: false,
            has_warned: false,
            next_save: Instant::now() + SAVE_INTERVAL,
        };
        let names = if share.is_some() {
            vec![checkpoint.name.clone(), FILE_OF_THE_WHOLE.to_owned()]
        } else {
            clear_leftovers(&checkpoint.directory);
            checkpoint.file_names()?
        };
        for name in names {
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

    /// The jobs that are known to be done.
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

    /// Notes a path, and tells the other shares at once, since it lowers the length that they must search.
    pub fn record_path(&mut self, path: Steps) {
        self.known.offer_path(path, self.problem.puzzle.metric());
        self.own.offer_path(path, self.problem.puzzle.metric());
        self.has_unsaved_work = true;
        self.exchange_paths();
    }

    /// Takes the shares' best path, or gives them a better one. Two may write at once, and the worse path stay,
    /// until the next call. That and a failure here cost only time.
    pub fn exchange_paths(&mut self) {
        let theirs = file::read(&self.directory.join(FILE_OF_THE_PATH), &self.problem);
        let theirs = theirs.unwrap_or_default();
        self.known.merge(&theirs, self.problem.puzzle.metric());
        if self.known.best_path != theirs.best_path {
            let ours = Progress { best_path: self.known.best_path, ..Progress::default() };
            let _ = self.write(FILE_OF_THE_PATH, &ours);
        }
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
        let written =
            if self.has_unsaved_work { self.write(&self.name, &self.own) } else { Ok(()) };
        self.has_unsaved_work = written.is_err();
        self.next_save = Instant::now() + SAVE_INTERVAL;
        written
    }

    /// A search is worth more than its file, so it goes on, and the next save tries again.
    pub fn save_or_warn(&mut self) {
        if let Err(cause) = self.save()
            && !self.has_warned
        {
            self.options.tell(Event::UnsavedProgress { cause: &cause });
            self.has_warned = true;
        }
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
            if !matches!(&fault, Fault::Unreadable(cause) if cause.kind() == ErrorKind::NotFound) {
                let cause = &fault.to_string();
                self.options.tell(Event::IgnoringProgress { path: &path, cause });
            }
            Progress::default()
        })
    }

    fn write(&self, name: &str, progress: &Progress) -> Result<(), Error> {
        // Someone may have removed it since the search began.
        fs::create_dir_all(&self.directory).map_err(Error::io(&self.directory))?;
        let path = self.directory.join(name);
        let mut out = AtomicFile::replacing(path.clone()).map_err(Error::io(&path))?;
        out.write_all(file::encode(&self.problem, progress).as_bytes())
            .map_err(Error::io(&path))?;
        out.commit()
    }
}

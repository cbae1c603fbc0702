//! The directory where tables are kept between runs.

use std::{
    env,
    fs::{self, File, TryLockError},
    io::{self, ErrorKind, Read},
    path::{Path, PathBuf},
    thread,
    time::Duration,
};

use slidebase_core::format::{HEADER_BYTES, Header, MAGIC};

use super::{AtomicFile, Image, atomic_file::clear_leftovers};
use crate::{
    Error, Event, Options, Size, TableError, TableInfo,
    recipe::{Build, Recipe},
};

/// What to do with a table that is already there.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Existing {
    Use,
    Replace,
}

/// A directory of tables. Any number of processes may share one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TableDir {
    path: PathBuf,
}

impl TableDir {
    /// The directory at `path`. It is created when a table is first stored.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into() }
    }

    /// The directory that `SLIDEBASE_TABLES` names, or else `slidebase` in the user's cache directory.
    pub fn usual() -> Result<Self, Error> {
        let chosen =
            env::var_os("SLIDEBASE_TABLES").filter(|path| !path.is_empty()).map(PathBuf::from);
        let homeless = || {
            io::Error::new(ErrorKind::NotFound, "there is no cache directory; set SLIDEBASE_TABLES")
                .into()
        };
        chosen
            .or_else(|| Some(dirs::cache_dir()?.join("slidebase")))
            .map(Self::new)
            .ok_or_else(homeless)
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The tables that slidebase stored here, by name: files that have one of its names and start as
    /// a table does, or were left blank by a power cut. This also clears what killed builds left behind.
    pub fn list(&self) -> Result<Vec<StoredTable>, Error> {
        clear_leftovers(&self.path);
        let entries = match fs::read_dir(&self.path) {
            Err(cause) if cause.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
            entries => entries.map_err(Error::io(&self.path))?,
        };
        let mut tables: Vec<_> =
            entries.flatten().filter_map(|entry| StoredTable::at(&entry)).collect();
        tables.sort_by(|a, b| a.path.cmp(&b.path));
        Ok(tables)
    }

    /// Opens a shared table, building it first if need be.
    pub(crate) fn fetch(&self, build: &Build<'_>, existing: Existing) -> Result<Image, Error> {
        let name = build.recipe.file_name();
        let path = self.path.join(&name);
        clear_leftovers(&self.path);
        if existing == Existing::Use && path.is_file() {
            match open(&path, build.recipe) {
                // It was removed just now.
                Err(Error::Io { cause, .. }) if cause.kind() == ErrorKind::NotFound => {}
                opened => return opened,
            }
        }
        build.permit()?;

        // The lock file is never removed: two processes could then lock different files.
        let lock_path = self.path.join(format!(".{name}.lock"));
        let lock = fs::create_dir_all(&self.path)
            .and_then(|()| File::options().append(true).create(true).open(&lock_path));
        let lock = match lock {
            Ok(lock) => lock,
            Err(cause) => return self.fall_back(build, cause),
        };
        let waited = acquire(&lock, build.options)?;
        if (waited || existing == Existing::Use)
            && path.is_file()
            && let Ok(image) = open(&path, build.recipe)
            && (existing == Existing::Use || image.entries().check_all().is_ok())
        {
            return Ok(image);
        }
        let mut file = match AtomicFile::replacing(path.clone()) {
            Ok(file) => file,
            Err(cause) => return self.fall_back(build, cause),
        };
        build.write_shared(&mut file, &path)?;
        // Opened first, so that a `remove` right after the rename does no harm.
        let image = Image::of_file(file.as_file(), &path)?;
        // There is no wait for the disk: what a power cut tears fails its checksums, and can be rebuilt.
        file.publish()?;
        Ok(image)
    }

    /// A full disk is an error, but a directory that cannot be written at all is done without.
    fn fall_back(&self, build: &Build<'_>, cause: io::Error) -> Result<Image, Error> {
        let is_full = matches!(cause.kind(), ErrorKind::StorageFull | ErrorKind::QuotaExceeded);
        let error = Error::io(&self.path)(cause);
        if is_full { Err(error) } else { build.in_memory_because(&error) }
    }
}

fn open(path: &Path, recipe: Recipe) -> Result<Image, Error> {
    let image = Image::open(path)?;
    if recipe.is_met_by(image.header()) {
        Ok(image)
    } else {
        Err(image.blame(TableError::Misnamed))
    }
}

/// Takes a lock, and says whether another held it. It polls, so that the caller can stop it.
fn acquire(lock: &File, options: &Options) -> Result<bool, Error> {
    let mut waited = false;
    // Where locks do not work, the worst outcome is that a table is built twice.
    while let Err(TryLockError::WouldBlock) = lock.try_lock() {
        if !std::mem::replace(&mut waited, true) {
            options.tell(Event::Waiting);
        }
        if options.is_stopped() {
            return Err(Error::Stopped);
        }
        thread::sleep(Duration::from_millis(5));
    }
    Ok(waited)
}

/// A table in a [`TableDir`].
#[derive(Clone, Debug)]
pub struct StoredTable {
    path: PathBuf,
    size: Size,
    bytes: u64,
    info: Result<TableInfo, TableError>,
}

impl StoredTable {
    fn at(entry: &fs::DirEntry) -> Option<Self> {
        let recipe = Recipe::named(entry.file_name().to_str()?)?;
        let bytes = entry.metadata().ok().filter(fs::Metadata::is_file)?.len();
        let mut head = Vec::new();
        File::open(entry.path()).ok()?.take(HEADER_BYTES as u64).read_to_end(&mut head).ok()?;
        let info = Header::decode(&head).map(Header::info);
        let is_torn = head.iter().all(|&byte| byte == 0);
        (head.starts_with(&MAGIC) || is_torn).then(|| Self {
            path: entry.path(),
            size: recipe.goal().size(),
            bytes,
            info,
        })
    }

    /// Its file.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The size that it serves, held no taller than wide. It serves the other orientation too.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The length of its file.
    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    /// What its header says, unless that is damaged.
    pub fn info(&self) -> Result<&TableInfo, TableError> {
        self.info.as_ref().map_err(|&fault| fault)
    }

    /// Deletes it. Solvers that have it open keep working.
    pub fn remove(self) -> Result<(), Error> {
        match fs::remove_file(&self.path) {
            Err(cause) if cause.kind() != ErrorKind::NotFound => Err(Error::io(&self.path)(cause)),
            _ => Ok(()),
        }
    }
}

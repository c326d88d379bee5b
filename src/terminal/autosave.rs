//! Every prompt keeps its session in a file of its own, so that none can harm another.

use std::fs::{self, OpenOptions};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use etcetera::BaseStrategy;

use crate::document::Diagnostic;
use crate::session::{FileError, HEADER_SIZE, Session, StoreError};
use crate::sorting::Sort;
use crate::system::disk::{Handle, attach};

const DAY: Duration = Duration::from_secs(24 * 60 * 60);
/// An autosave goes only once it is both older than this and not among the latest few.
const KEPT_FOR: Duration = DAY.saturating_mul(30);
const ALWAYS_KEPT: usize = 20;

/// Where ekd keeps what it remembers between runs. It is made if need be.
pub fn state_folder() -> Option<PathBuf> {
    let base = etcetera::choose_base_strategy().ok()?;
    let folder = base.state_dir().unwrap_or_else(|| base.data_dir()).join("ekd");
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(&folder).ok().map(|()| folder)
}

/// A folder of `.ekds` files, and of `.path` files that each name a session kept elsewhere.
pub struct Autosaves(PathBuf);

struct Autosave {
    file: PathBuf,
    session: PathBuf,
    written: SystemTime,
    is_empty: bool,
}

impl Autosaves {
    pub fn locate() -> Result<Self, StoreError> {
        let unwritable = |path: PathBuf, cause| FileError { verb: "create", path, cause };
        let state = state_folder()
            .ok_or_else(|| unwritable("ekd's own folder".into(), io::ErrorKind::NotFound.into()))?;
        let folder = state.join("autosaves");
        fs::create_dir_all(&folder).map_err(|cause| unwritable(folder.clone(), cause))?;
        Ok(Self(folder))
    }

    pub fn start(&self, blank: &Session) -> Result<Session, StoreError> {
        self.prune(SystemTime::now());
        Ok(attach(blank, &self.fresh("ekds"))?.0)
    }

    /// Notes that a prompt is working in this file, so that `--resume` finds it.
    pub fn point_to(&self, session: &Path) -> io::Result<()> {
        let session = session.canonicalize()?;
        for earlier in
            self.all().into_iter().filter(|saved| saved.session == session && saved.file != session)
        {
            fs::remove_file(earlier.file)?;
        }
        fs::write(self.fresh("path"), session.to_str().ok_or(io::ErrorKind::InvalidFilename)?)
    }

    /// The session that was last worked in, with any warning about it.
    pub fn resume(&self, blank: &Session) -> Result<(Session, Option<Diagnostic>), StoreError> {
        let last = self.all().into_iter().find(|saved| !saved.is_empty).ok_or(StoreError::NothingToResume)?;
        match attach(blank, &last.session) {
            Err(StoreError::Busy(_)) => {
                let copy = self.fresh("ekds");
                blank.read(&last.session)?.0.save_copy(&copy)?;
                let warning =
                    Diagnostic::new("the last session is still open in another ekd, so this is a copy of it");
                Ok((attach(blank, &copy)?.0, Some(warning)))
            }
            attached => attached,
        }
    }

    fn fresh(&self, extension: &str) -> PathBuf {
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        self.0.join(format!("{}-{}.{extension}", now.as_micros(), std::process::id()))
    }

    /// Latest first.
    fn all(&self) -> Vec<Autosave> {
        let autosave = |file: PathBuf| {
            let session = match file.extension()?.to_str()? {
                "ekds" => file.clone(),
                "path" => fs::read_to_string(&file).ok()?.into(),
                _ => return None,
            };
            let (own, target) = (file.metadata().ok()?.modified().ok()?, session.metadata().ok());
            let written =
                target.as_ref().and_then(|target| target.modified().ok()).map_or(own, |time| time.max(own));
            Some(Autosave {
                is_empty: target.is_none_or(|target| target.len() <= HEADER_SIZE),
                file,
                session,
                written,
            })
        };
        let mut all: Vec<_> = fs::read_dir(&self.0)
            .into_iter()
            .flatten()
            .flatten()
            .filter_map(|e| autosave(e.path()))
            .collect();
        all.sort_with(|a, b| (b.written, &b.file).cmp(&(a.written, &a.file)));
        all
    }

    /// What cannot be removed now is tried again at the next prompt.
    fn prune(&self, now: SystemTime) {
        let (empty, used): (Vec<_>, Vec<_>) = self.all().into_iter().partition(|saved| saved.is_empty);
        let older_than =
            |age| move |saved: &&Autosave| now.duration_since(saved.written).is_ok_and(|since| since > age);
        for stale in used
            .iter()
            .skip(ALWAYS_KEPT)
            .filter(older_than(KEPT_FOR))
            .chain(empty.iter().filter(older_than(DAY)))
        {
            if let Ok(_claimed) = Handle::claim(&stale.file, &mut OpenOptions::new()) {
                let _ = fs::remove_file(&stale.file);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::session::testing::run;

    #[test]
    fn pruning_spares_the_recent_the_latest_and_the_open() {
        let folder = tempfile::tempdir().unwrap();
        let autosaves = Autosaves(folder.path().into());
        let blank = crate::system::disk::session();
        let mut open = autosaves.start(&blank).unwrap();
        run(&mut open, "Open = 1");
        for n in 0..25 {
            run(&mut autosaves.start(&blank).unwrap(), &format!("A = {n}"));
        }
        autosaves.start(&blank).unwrap();
        let left_after = |days: u32| {
            autosaves.prune(SystemTime::now() + DAY * days);
            autosaves.all().len()
        };
        assert_eq!([0, 2, 31].map(left_after), [27, 26, 21]);
        assert_eq!(run(&mut autosaves.resume(&blank).unwrap().0, "A"), "24\n");
    }
}

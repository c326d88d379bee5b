//! Turns a frame of format version 1 into one of today's.
//!
//! Version 1 had no attachments. Its frame is read here field by field, in the order it was written.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::blob::Blob;
use super::shown;
use super::stored::{Clue, Computed, Definition, Form, Head, Index, Part, Text};
use super::wire::{Decoder, Unreadable, encode};
use crate::budget::Budget;

/// Only this release wrote version 1.
const RELEASE: (u32, [u16; 3]) = (1, [0, 1, 0]);

#[derive(Default)]
pub struct Migration {
    /// Version 1 numbered its computed results. This is the attachment that each became.
    computed: Vec<Index>,
    attached: Index,
}

impl Migration {
    pub fn frame<'a>(
        &mut self,
        payload: &'a [u8],
        budget: &Budget,
    ) -> Result<(Head<'a>, Vec<Arc<Blob>>), Unreadable> {
        let mut frame = Decoder::new(payload);
        let mut attachments = Vec::new();
        let mut attach = |bytes| {
            attachments.push(Blob::new(bytes));
            self.attached += 1;
            self.attached - 1
        };
        let (input, role, inherited) = frame.take()?;
        for _ in 0..frame.take::<u64>()? {
            self.computed.push(attach(computed(&mut frame, budget)?));
        }
        let renumbered =
            |number: Index| self.computed.get(number as usize).copied().ok_or(Unreadable::Damaged);
        let mut definitions: Vec<Definition> = frame.take()?;
        for form in definitions.iter_mut().flat_map(|definition| &mut definition.body) {
            if let Form::Computed(number) = form {
                *number = renumbered(*number)?;
            }
        }
        let effect = frame.take()?;
        let result = frame.take::<Option<Index>>()?.map(renumbered).transpose()?;
        let caption = frame.take()?;
        let outcomes = Some(shown::migrate(&mut frame)?).filter(|bytes| !bytes.is_empty()).map(&mut attach);
        let files: Vec<(Text, &[u8])> = frame.take()?;
        let files = files.into_iter().map(|(name, bytes)| (name, attach(bytes.into()))).collect();
        frame.finish()?;
        let head = Head {
            input,
            role,
            inherited,
            release: RELEASE,
            attachments: attachments.iter().map(|blob| blob.digest()).collect(),
            definitions,
            effect,
            caption,
            result,
            outcomes,
            files,
        };
        Ok((head, attachments))
    }
}

fn computed(frame: &mut Decoder, budget: &Budget) -> Result<Vec<u8>, Unreadable> {
    let mut parts = Parts::default();
    parts.copy(frame, budget)?;
    let (vars, presentation, has_clues): (_, _, bool) = frame.take()?;
    let mut clues = Vec::new();
    for _ in 0..if has_clues { frame.take::<u64>()? } else { 0 } {
        clues.push(frame.take::<Clue>()?);
        parts.copy(frame, budget)?;
    }
    let mut bytes = Vec::new();
    encode(&Computed { vars, presentation, clues: has_clues.then_some(clues) }, &mut bytes);
    bytes.extend(parts.bytes);
    Ok(bytes)
}

/// Version 1 wrote a δ out each time that it occurred. Sharing them again saves most of the memory.
#[derive(Default)]
struct Parts {
    bytes: Vec<u8>,
    written: u32,
    leaves: FxHashMap<Vec<u8>, u32>,
}

impl Parts {
    fn copy(&mut self, frame: &mut Decoder, budget: &Budget) -> Result<(), Unreadable> {
        for _ in 0..frame.take::<u64>()? {
            budget.tick()?;
            let part = frame.take()?;
            let start = self.bytes.len();
            encode(&part, &mut self.bytes);
            if let Part::Poly(_) | Part::Delta(..) = part {
                if let Some(&number) = self.leaves.get(&self.bytes[start..]) {
                    self.bytes.truncate(start);
                    encode(&Part::Again(number), &mut self.bytes);
                    continue;
                }
                self.leaves.insert(self.bytes[start..].into(), self.written);
            }
            self.written += 1;
        }
        Ok(())
    }
}

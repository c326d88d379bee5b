/// Unlike `collect`, it allocates once and leaves no spare room.
pub fn try_map<'a, A, B, E>(
    items: &'a [A],
    mut change: impl FnMut(&'a A) -> Result<B, E>,
) -> Result<Vec<B>, E> {
    let mut changed = Vec::with_capacity(items.len());
    for item in items {
        changed.push(change(item)?);
    }
    Ok(changed)
}

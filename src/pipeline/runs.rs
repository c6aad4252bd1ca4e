//! Cuts a list of units into runs of bounded size.

/// Takes as many leading items as fit in `limit`, and at least one. With no room at all, even an empty item is alone.
fn take_run<'a, T>(items: &mut &'a [T], limit: u64, size: impl Fn(&T) -> u64) -> Option<&'a [T]> {
    let mut total = 0;
    let fitting = items.iter().take_while(|item| {
        total += size(item);
        total <= limit && limit > 0
    });
    items.split_off(..fitting.count().max(1))
}

pub(super) fn runs<T>(mut items: &[T], limit: u64, size: impl Fn(&T) -> u64) -> Vec<&[T]> {
    std::iter::from_fn(|| take_run(&mut items, limit, &size)).collect()
}

//! A long list whose clones share whatever neither of them has changed.

use std::sync::Arc;

const PAGE_LENGTH: usize = 1024;

/// A list that is copied on write, one page at a time. So a clone of a library's half a million
/// moves costs next to nothing, and so does the first change after it.
#[derive(Clone, Debug, Default)]
pub struct Pages<T> {
    pages: Arc<Vec<Arc<Vec<T>>>>,
}

impl<T: Clone + Default> Pages<T> {
    /// The item at `index`, or `None` if nothing has been stored at it or after it on its page.
    pub fn get(&self, index: usize) -> Option<&T> {
        self.pages.get(index / PAGE_LENGTH)?.get(index % PAGE_LENGTH)
    }

    /// The item at `index`, which is a default if nothing has been stored there.
    pub fn get_mut(&mut self, index: usize) -> &mut T {
        let page = Arc::make_mut(grown_to(Arc::make_mut(&mut self.pages), index / PAGE_LENGTH));
        grown_to(page, index % PAGE_LENGTH)
    }
}

fn grown_to<T: Default>(list: &mut Vec<T>, index: usize) -> &mut T {
    if list.len() <= index {
        list.resize_with(index + 1, T::default);
    }
    &mut list[index]
}

#[test]
fn a_change_after_a_clone_copies_one_page_and_leaves_the_clone_alone() {
    let mut list = Pages::default();
    for index in 0..5 * PAGE_LENGTH {
        *list.get_mut(index) = index;
    }
    let clone = list.clone();
    *list.get_mut(7) = 0;
    assert_eq!((list.get(7), clone.get(7), list.get(5 * PAGE_LENGTH)), (Some(&0), Some(&7), None));
    let shared = list.pages.iter().zip(clone.pages.iter()).filter(|(a, b)| Arc::ptr_eq(a, b));
    assert_eq!(shared.count(), 4);
}

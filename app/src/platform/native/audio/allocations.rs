//! Counts a thread's use of the heap, for the tests of the audio callbacks.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

thread_local!(static USES: Cell<usize> = const { Cell::new(0) });

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

// SAFETY: every call is passed unchanged to the system's allocator.
#[expect(unsafe_code, reason = "an allocator cannot be written without it")]
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        USES.set(USES.get() + 1);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        USES.set(USES.get() + 1);
        unsafe { System.dealloc(pointer, layout) }
    }
}

/// How many times `work` allocates or frees.
pub fn during(work: impl FnOnce()) -> usize {
    let before = USES.get();
    work();
    USES.get() - before
}

#[test]
fn an_allocation_is_seen() {
    assert_eq!(during(|| drop(std::hint::black_box(Box::new(1)))), 2);
}

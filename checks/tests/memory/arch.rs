//! An allocator that lets a test watch its own thread's heap.

#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::{Cell, RefCell};

thread_local! {
    static LIVE: Cell<isize> = const { Cell::new(0) };
    static PEAK: Cell<isize> = const { Cell::new(0) };
    static RECORDING: Cell<bool> = const { Cell::new(false) };
    static FREED: RefCell<Vec<Vec<u8>>> = const { RefCell::new(Vec::new()) };
}

struct Watching;

#[global_allocator]
static ALLOCATOR: Watching = Watching;

// SAFETY: the system's allocator does all the allocating.
unsafe impl GlobalAlloc for Watching {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        LIVE.set(LIVE.get() + layout.size().cast_signed());
        PEAK.set(PEAK.get().max(LIVE.get()));
        // SAFETY: the caller's layout. Zeroed, so that whatever a block holds was put there.
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        LIVE.set(LIVE.get() - layout.size().cast_signed());
        if RECORDING.replace(false) {
            // SAFETY: the block is still allocated, and volatile reads take its bytes as they are.
            let bytes = (0..layout.size()).map(|at| unsafe { block.add(at).read_volatile() });
            FREED.with_borrow_mut(|freed| freed.push(bytes.collect()));
            RECORDING.set(true);
        }
        // SAFETY: the caller's block and layout.
        unsafe { System.dealloc(block, layout) }
    }
}

/// The most bytes that `work` holds at once.
pub(crate) fn peak_bytes(work: impl FnOnce()) -> usize {
    let before = LIVE.get();
    PEAK.set(before);
    work();
    (PEAK.get() - before).cast_unsigned()
}

/// What each block held when `work` freed it.
pub(crate) fn freed_blocks(work: impl FnOnce()) -> Vec<Vec<u8>> {
    RECORDING.set(true);
    work();
    RECORDING.set(false);
    FREED.take()
}

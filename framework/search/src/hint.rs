//! Hints to the compiler and the processor.

use std::hash::{Hash, Hasher};

/// Marks the branch that calls it as unlikely.
#[cold]
#[inline(always)]
pub(crate) fn rarely() {}

/// A closure can have an attribute only as an argument.
#[inline(always)]
pub(crate) fn always_inlined<F>(closure: F) -> F {
    closure
}

/// Begins to load `items[index]` into the cache. Any index will do.
#[inline(always)]
#[cfg_attr(
    target_arch = "x86_64",
    expect(unsafe_code, reason = "the standard library has no safe prefetch")
)]
pub(crate) fn prefetch<T>(items: &[T], index: usize) {
    let address = items.as_ptr().wrapping_add(index);
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch reads nothing and cannot fault, whatever the address, and every x86-64
    // processor has the instruction.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(address.cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = address;
}

/// Begins to load the slices that `value` owns, such as a `Vec`'s bytes. Hashing is the one way to
/// meet them without knowing the type.
#[inline(always)]
pub(crate) fn prefetch_owned(value: &impl Hash) {
    struct Prefetcher;

    impl Hasher for Prefetcher {
        #[inline(always)]
        fn write(&mut self, bytes: &[u8]) {
            prefetch(bytes, 0);
        }

        /// A slice's length is not worth fetching.
        #[inline(always)]
        fn write_usize(&mut self, _: usize) {}

        fn finish(&self) -> u64 {
            0
        }
    }

    value.hash(&mut Prefetcher);
}

/// Asks for huge pages behind the first `len` items of an allocation, which spares most page faults
/// and misses of the address cache.
#[cfg_attr(
    target_os = "linux",
    expect(unsafe_code, reason = "the standard library has no way to ask")
)]
pub(crate) fn prefer_huge_pages<T>(items: &mut Vec<T>, len: usize) {
    #[cfg(target_os = "linux")]
    {
        use std::ffi::{c_int, c_void};

        const MADV_HUGEPAGE: c_int = 14;
        const PAGE: usize = 4096;
        unsafe extern "C" {
            fn madvise(address: *mut c_void, bytes: usize, advice: c_int) -> c_int;
        }
        let (start, bytes) = (
            items.as_mut_ptr().cast::<c_void>(),
            len.min(items.capacity()) * size_of::<T>(),
        );
        let before = start.addr() % PAGE;
        // SAFETY: this advice changes neither the contents of memory nor who may use it. A range that
        // the kernel dislikes only gives an error, which changes nothing.
        unsafe {
            madvise(
                start.wrapping_byte_sub(before),
                before + bytes,
                MADV_HUGEPAGE,
            )
        };
    }
    _ = (items, len);
}

//! SIMD instructions, chosen at run time, and the sums that are written to use them.

mod integers;

use pulp::{Arch, Simd, WithSimd};

/// The hint that x86 calls T0.
#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
const TO_ALL_CACHES: i32 = 3;

/// The widest SIMD instructions that this processor has.
#[derive(Clone, Copy, Default)]
pub struct SimdLevel(Arch);

impl SimdLevel {
    /// Runs a copy of `job` that was compiled for these instructions. Only the code that is
    /// inlined into the copy uses them, so the closure and everything that it calls must be
    /// `#[inline(always)]`.
    #[inline(always)]
    pub fn run<T>(self, job: impl FnMut() -> T) -> T {
        self.0.dispatch(InlinedClosure(job))
    }

    /// Starts to fetch `value` from memory, and does not wait for it.
    #[inline(always)]
    pub fn prefetch<T>(self, value: &T) {
        match self.0 {
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Arch::V3(simd) => {
                simd.sse._mm_prefetch::<TO_ALL_CACHES>(std::ptr::from_ref(value).cast())
            }
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Arch::V4(simd) => {
                simd.sse._mm_prefetch::<TO_ALL_CACHES>(std::ptr::from_ref(value).cast())
            }
            _ => _ = value,
        }
    }
}

/// `pulp` accepts bare closures too, but calls them through a shim that is not inlined.
struct InlinedClosure<F>(F);

impl<T, F: FnMut() -> T> WithSimd for InlinedClosure<F> {
    type Output = T;

    #[inline(always)]
    fn with_simd<S: Simd>(mut self, _: S) -> T {
        (self.0)()
    }
}

/// Adds `scale * vector` to the first `N` of `sums`.
#[inline(always)]
pub fn add_scaled<const N: usize>(sums: &mut [f32], vector: &[f32; N], scale: f32) {
    for (sum, element) in sums[..N].iter_mut().zip(vector) {
        *sum += scale * element;
    }
}

/// The dot product. It is summed in eight lanes by hand, because the compiler may not
/// reorder a floating-point sum to vectorise it.
#[inline(always)]
pub fn dot<const N: usize>(first: &[f32; N], second: &[f32]) -> f32 {
    let mut lanes = [0.0; 8];
    for (first, second) in first.as_chunks::<8>().0.iter().zip(second[..N].as_chunks::<8>().0) {
        for lane in 0..8 {
            lanes[lane] += first[lane] * second[lane];
        }
    }
    lanes.iter().sum()
}

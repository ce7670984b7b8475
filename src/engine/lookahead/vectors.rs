//! Vector instructions, chosen at run time.

use pulp::{Arch, Simd, WithSimd};

/// The widest vector instructions that this processor has.
#[derive(Clone, Copy, Default)]
pub struct Vectors(Arch);

struct Job<F>(F);

impl Vectors {
    /// Runs `job` as compiled for them. That reaches only the code that is inlined
    /// into it, so the closure, and all that it calls, must be `#[inline(always)]`.
    #[inline(always)]
    pub fn run<T>(self, job: impl FnMut() -> T) -> T {
        self.0.dispatch(Job(job))
    }
}

/// `pulp` takes closures too, but calls them through a shim that is not inlined.
impl<T, F: FnMut() -> T> WithSimd for Job<F> {
    type Output = T;

    #[inline(always)]
    fn with_simd<S: Simd>(mut self, _: S) -> T {
        (self.0)()
    }
}

#[inline(always)]
pub fn add<const N: usize>(sums: &mut [f32], vector: &[f32; N], times: f32) {
    for (sum, it) in sums[..N].iter_mut().zip(vector) {
        *sum += times * it;
    }
}

/// In eight lanes, since the compiler may not reorder a sum to use them.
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

//! SIMD instructions, chosen at run time, and the sums that are written to use them.

use pulp::{Arch, Simd, WithSimd};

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

    /// Adds to each of `sums` the products of its `weights` with the `inputs`, which both come in
    /// pairs. `N` is a multiple of eight. The compiler does not find the instruction for this itself.
    #[inline(always)]
    pub fn add_products<const N: usize>(
        self,
        sums: &mut [i32; N],
        weights: &[[[i16; 2]; N]],
        inputs: &[[i16; 2]],
    ) {
        match self.0 {
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Arch::V3(simd) => add_products_by_avx2(simd, sums, weights, inputs),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Arch::V4(simd) => add_products_by_avx2(*simd, sums, weights, inputs),
            _ => add_products_plainly(sums, weights, inputs),
        }
    }
}

#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
#[inline(always)]
fn add_products_by_avx2<const N: usize>(
    simd: pulp::x86::V3,
    sums: &mut [i32; N],
    weights: &[[[i16; 2]; N]],
    inputs: &[[i16; 2]],
) {
    use pulp::cast;
    for (weights, &pair) in weights.iter().zip(inputs) {
        let pairs = cast(simd.splat_i32x8(cast(pair)));
        for (sums, &weights) in
            sums.as_chunks_mut::<8>().0.iter_mut().zip(weights.as_chunks::<8>().0)
        {
            let products = simd.multiply_wrapping_add_adjacent_i16x16(cast(weights), pairs);
            *sums = cast(simd.wrapping_add_i32x8(cast(*sums), products));
        }
    }
}

#[inline(always)]
fn add_products_plainly<const N: usize>(
    sums: &mut [i32; N],
    weights: &[[[i16; 2]; N]],
    inputs: &[[i16; 2]],
) {
    for (weights, pair) in weights.iter().zip(inputs) {
        for (sum, weights) in sums.iter_mut().zip(weights) {
            let product = |index: usize| i32::from(weights[index]) * i32::from(pair[index]);
            *sum = sum.wrapping_add(product(0)).wrapping_add(product(1));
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

#[test]
fn the_products_are_the_same_with_and_without_simd() {
    use rand::RngExt;
    let rng = &mut super::seeded_rng(1, 0);
    let (mut weights, mut inputs): ([[[i16; 2]; 16]; 9], [[i16; 2]; 9]) = rng.random();
    (weights[0][0], inputs[0]) = ([i16::MIN; 2], [i16::MIN; 2]);
    let mut plain: [i32; 16] = rng.random();
    let mut fast = plain;
    add_products_plainly(&mut plain, &weights, &inputs);
    SimdLevel::default().add_products(&mut fast, &weights, &inputs);
    assert_eq!(fast, plain);
}

//! Sums of products of 16-bit integers. One x86 instruction multiplies two pairs and adds the
//! products, but the compiler does not find it. Every sum wraps, so all processors agree.

use pulp::Arch;

use super::SimdLevel;

/// For each of `N` sums, the weights of one pair of inputs.
type PairWeights<const N: usize> = [[i16; 2]; N];

impl SimdLevel {
    /// Adds to each of `sums` the products of its `weights` with the `inputs`. `N` is a multiple
    /// of eight.
    #[inline(always)]
    pub fn add_products<const N: usize>(
        self,
        sums: &mut [i32; N],
        weights: &[PairWeights<N>],
        inputs: &[[i16; 2]],
    ) {
        for (weights, &pair) in weights.iter().zip(inputs) {
            match self.0 {
                #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
                Arch::V4(simd) if N.is_multiple_of(16) => {
                    x86::add_by_sixteens(simd, sums, weights, pair);
                }
                #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
                Arch::V4(simd) => x86::add_by_eights(*simd, sums, weights, pair),
                #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
                Arch::V3(simd) => x86::add_by_eights(simd, sums, weights, pair),
                _ => {
                    for (sum, weights) in sums.iter_mut().zip(weights) {
                        *sum = sum.wrapping_add(plain_dot(weights, &pair));
                    }
                }
            }
        }
    }

    /// The dot product. `N` is a multiple of sixteen.
    #[inline(always)]
    pub fn dot<const N: usize>(self, first: &[i16; N], second: &[i16; N]) -> i32 {
        match self.0 {
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Arch::V4(simd) => x86::dot(*simd, first, second),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Arch::V3(simd) => x86::dot(simd, first, second),
            _ => plain_dot(first, second),
        }
    }
}

#[inline(always)]
fn plain_dot<const N: usize>(first: &[i16; N], second: &[i16; N]) -> i32 {
    let products = first.iter().zip(second).map(|(&a, &b)| i32::from(a) * i32::from(b));
    products.fold(0, i32::wrapping_add)
}

#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
mod x86 {
    use pulp::{
        cast,
        x86::{V3, V4},
    };

    #[inline(always)]
    pub fn add_by_eights(simd: V3, sums: &mut [i32], weights: &[[i16; 2]], pair: [i16; 2]) {
        let pairs = cast(simd.splat_i32x8(cast(pair)));
        let weights = weights.as_chunks::<8>().0;
        for (sums, &weights) in sums.as_chunks_mut::<8>().0.iter_mut().zip(weights) {
            let products = simd.multiply_wrapping_add_adjacent_i16x16(cast(weights), pairs);
            *sums = cast(simd.wrapping_add_i32x8(cast(*sums), products));
        }
    }

    #[inline(always)]
    pub fn add_by_sixteens(simd: V4, sums: &mut [i32], weights: &[[i16; 2]], pair: [i16; 2]) {
        let pairs = cast(simd.splat_i32x16(cast(pair)));
        let weights = weights.as_chunks::<16>().0;
        for (sums, &weights) in sums.as_chunks_mut::<16>().0.iter_mut().zip(weights) {
            let products = simd.multiply_wrapping_add_adjacent_i16x32(cast(weights), pairs);
            *sums = cast(simd.wrapping_add_i32x16(cast(*sums), products));
        }
    }

    #[inline(always)]
    pub fn dot(simd: V3, first: &[i16], second: &[i16]) -> i32 {
        let mut sums = simd.splat_i32x8(0);
        for (&first, &second) in first.as_chunks::<16>().0.iter().zip(second.as_chunks::<16>().0) {
            let products = simd.multiply_wrapping_add_adjacent_i16x16(cast(first), cast(second));
            sums = simd.wrapping_add_i32x8(sums, products);
        }
        cast::<_, [i32; 8]>(sums).into_iter().fold(0, i32::wrapping_add)
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::engine::seeded_rng;

    /// The results of all the sums, on random numbers and on the only products that overflow.
    fn results(simd: SimdLevel) -> ([i32; 8], [i32; 16], i32) {
        let rng = &mut seeded_rng(1, 0);
        let (mut narrow, mut wide): ([PairWeights<8>; 9], [PairWeights<16>; 9]) = rng.random();
        let (mut inputs, mut vectors): ([[i16; 2]; 9], [[i16; 32]; 2]) = rng.random();
        [narrow[0][0], wide[0][0], inputs[0]] = [[i16::MIN; 2]; 3];
        for vector in &mut vectors {
            vector[..2].fill(i16::MIN);
        }
        let (mut eight, mut sixteen) = rng.random();
        simd.add_products(&mut eight, &narrow, &inputs);
        simd.add_products(&mut sixteen, &wide, &inputs);
        (eight, sixteen, simd.dot(&vectors[0], &vectors[1]))
    }

    #[test]
    fn the_sums_are_the_same_with_all_instructions_that_this_processor_has() {
        let plain = results(SimdLevel(Arch::Scalar));
        assert_eq!(results(SimdLevel::default()), plain);
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        if let Some(avx2) = pulp::x86::V3::try_new() {
            assert_eq!(results(SimdLevel(Arch::V3(avx2))), plain);
        }
    }
}

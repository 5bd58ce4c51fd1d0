//! Arithmetic on 32 bytes at once: with AVX2 or NEON where the processor has it, and else portably.
//!
//! Each loop of the kernel is written once, against the trait [`Lanes`], and compiled for each.

pub const LANES: usize = 32;

/// One byte for each of 32 guesses.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub struct Block(pub [u8; LANES]);

/// Sixteen bytes for [`Lanes::look_up`]. They are stored twice, because AVX2 looks up each half of
/// the lanes in its own half of the table.
#[derive(Clone, Copy)]
pub struct LookupTable(pub(super) Block);

impl LookupTable {
    pub const fn new(entries: [u8; 16]) -> Self {
        let mut bytes = [0; LANES];
        let (first_half, second_half) = bytes.split_at_mut(16);
        first_half.copy_from_slice(&entries);
        second_half.copy_from_slice(&entries);
        Self(Block(bytes))
    }
}

/// A block that is being worked on. Each operation treats every lane by itself.
pub trait Lanes: Copy {
    /// Whether it lives in registers. If not, long stretches of code without a loop gain nothing,
    /// and take minutes to compile.
    const IS_IN_REGISTERS: bool = true;

    fn load(block: &Block) -> Self;
    fn store(self) -> Block;
    /// The same value in every lane.
    fn splat(value: u8) -> Self;
    /// It wraps round, as does `sub`.
    fn add(self, other: Self) -> Self;
    fn sub(self, other: Self) -> Self;
    fn saturating_add(self, other: Self) -> Self;
    fn saturating_sub(self, other: Self) -> Self;
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn min(self, other: Self) -> Self;
    fn max(self, other: Self) -> Self;
    /// 255 where they are equal, and 0 elsewhere.
    fn equals(self, other: Self) -> Self;
    /// The entry of `table` that a lane's low four bits select, or 0 if the lane's top bit is set.
    fn look_up(self, table: LookupTable) -> Self;
    /// The high four bits of each lane, as a number from 0 to 15.
    fn high_nibbles(self) -> Self;
    /// A bit for each lane whose top bit is set.
    fn bits(self) -> u32;
    /// 255 in each lane whose bit is set, and 0 elsewhere.
    fn from_bits(bits: u32) -> Self;

    /// A bit for each lane that is at most `cap`.
    #[inline(always)]
    fn at_most(self, cap: u8) -> u32 {
        self.max(Self::splat(cap)).equals(Self::splat(cap)).bits()
    }

    /// A bit for each lane that is at least `least`.
    #[inline(always)]
    fn at_least(self, least: u8) -> u32 {
        self.max(Self::splat(least)).equals(self).bits()
    }
}

/// A loop that is compiled once for each kind of lanes.
///
/// Mark `run` with `#[inline(always)]`, and also every function to which it passes lanes. A
/// function that is not inlined is compiled without AVX2, and is far slower.
pub trait Vectorised {
    type Output;

    fn run<L: Lanes>(self) -> Self::Output;
}

/// Which lanes to use. Only [`Self::best`] can choose the processor's own, and only where they exist.
#[derive(Clone, Copy, Debug)]
pub struct Instructions {
    is_native: bool,
}

impl Instructions {
    pub const PORTABLE: Self = Self { is_native: false };

    pub fn best() -> Self {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2") {
            return Self { is_native: true };
        }
        #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
        if std::arch::is_aarch64_feature_detected!("neon") {
            return Self { is_native: true };
        }
        Self::PORTABLE
    }

    pub fn run<W: Vectorised>(self, work: W) -> W::Output {
        if self.is_native {
            // SAFETY: `is_native` is set only after the processor was seen to have AVX2.
            #[cfg(target_arch = "x86_64")]
            return unsafe { super::avx2::run(work) };
            // SAFETY: the same, for NEON.
            #[cfg(target_arch = "aarch64")]
            return unsafe { super::neon::run(work) };
        }
        work.run::<Block>()
    }
}

impl Block {
    #[inline(always)]
    fn zip(self, other: Self, combine: impl Fn(u8, u8) -> u8) -> Self {
        Self(std::array::from_fn(|lane| combine(self.0[lane], other.0[lane])))
    }
}

/// Defines methods of [`Lanes`] that apply an operation to each pair of bytes.
macro_rules! lane_by_lane {
    ($($name:ident => $operation:expr,)*) => {$(
        #[inline(always)]
        fn $name(self, other: Self) -> Self {
            self.zip(other, $operation)
        }
    )*};
}

impl Lanes for Block {
    const IS_IN_REGISTERS: bool = false;

    lane_by_lane! {
        add => u8::wrapping_add,
        sub => u8::wrapping_sub,
        saturating_add => u8::saturating_add,
        saturating_sub => u8::saturating_sub,
        and => |a, b| a & b,
        or => |a, b| a | b,
        min => Ord::min,
        max => Ord::max,
        equals => |a, b| if a == b { 255 } else { 0 },
    }

    #[inline(always)]
    fn load(block: &Block) -> Self {
        *block
    }

    #[inline(always)]
    fn store(self) -> Block {
        self
    }

    #[inline(always)]
    fn splat(value: u8) -> Self {
        Self([value; LANES])
    }

    #[inline(never)]
    fn look_up(self, table: LookupTable) -> Self {
        let LookupTable(Block(entries)) = table;
        Self(self.0.map(|index| if index < 128 { entries[usize::from(index & 15)] } else { 0 }))
    }

    #[inline(always)]
    fn high_nibbles(self) -> Self {
        Self(self.0.map(|byte| byte >> 4))
    }

    #[inline(always)]
    fn bits(self) -> u32 {
        let mut bits = 0;
        for byte in self.0.iter().rev() {
            bits = (bits << 1) | u32::from(byte >> 7);
        }
        bits
    }

    fn from_bits(bits: u32) -> Self {
        Self(std::array::from_fn(|lane| if (bits >> lane) & 1 == 1 { 255 } else { 0 }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Key;

    struct EveryOperation([Block; 2]);

    impl Vectorised for EveryOperation {
        type Output = (Vec<[u8; LANES]>, [u32; 3]);

        #[inline(always)]
        fn run<L: Lanes>(self) -> Self::Output {
            let [first, second] = self.0;
            let (one, other) = (L::load(&first), L::load(&second));
            let table = LookupTable::new(std::array::from_fn(|entry| second.0[entry]));
            let results = [
                L::splat(first.0[0]),
                one.add(other),
                one.sub(other),
                one.saturating_add(other),
                one.saturating_sub(other),
                one.and(other),
                one.or(other),
                one.min(other),
                one.max(other).equals(one),
                one.look_up(table),
                one.high_nibbles(),
                L::from_bits(other.bits()),
            ];
            let masks = [one.bits(), one.at_most(second.0[0]), one.at_least(second.0[0])];
            (results.iter().map(|lanes| lanes.store().0).collect(), masks)
        }
    }

    #[test]
    fn the_processors_own_lanes_agree_with_the_portable_ones() {
        let mut chance = Key::from_seed("lanes").stream();
        for _ in 0..200 {
            let blocks = [(); 2].map(|()| Block(std::array::from_fn(|_| chance.below(256) as u8)));
            let portable = Instructions::PORTABLE.run(EveryOperation(blocks));
            assert_eq!(Instructions::best().run(EveryOperation(blocks)), portable);
        }
    }
}

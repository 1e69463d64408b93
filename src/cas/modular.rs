//! Arithmetic modulo a small prime. An image there answers most questions before any long number is made.

use num_bigint::BigInt;
use num_traits::Signed;

use crate::sample::scramble;
use crate::trusted::algebra::{Poly, Rational, Var};

/// The integers modulo a prime below 2³¹, so that a product and a sum fit a word.
#[derive(Clone, Copy, Debug)]
pub(super) struct Field(pub u64);

/// A polynomial over a [`Field`]: its coefficients from the constant up, the last not zero.
pub(super) type Image = Vec<u64>;

/// The Miller-Rabin test, with bases that decide every number below 2³².
fn is_odd_prime(number: u64) -> bool {
    let (ring, twos) = (Field(number), (number - 1).trailing_zeros());
    let passes = |base: u64| {
        let first = ring.pow(base % number, ((number - 1) >> twos) as u32);
        let squares = std::iter::successors(Some(first), |&power| Some(ring.mul(power, power)));
        base == number || first == 1 || squares.take(twos as usize).any(|power| power == number - 1)
    };
    number % 2 == 1 && [2, 7, 61].into_iter().all(passes)
}

pub(super) fn trimmed(mut image: Image) -> Image {
    while image.last() == Some(&0) {
        image.pop();
    }
    image
}

impl Field {
    /// Not 2³¹ - 1 itself, which turns up in users' formulas.
    pub const LARGE: Self = Self((1 << 31) - 19);

    /// The field of the next larger odd prime.
    pub fn above(number: u64) -> Self {
        (number + 1..).find(|&candidate| is_odd_prime(candidate)).map_or(Self::LARGE, Self)
    }

    /// The field of the next smaller prime.
    pub fn previous(self) -> Self {
        (3..self.0).rev().find(|&candidate| is_odd_prime(candidate)).map_or(Self::LARGE, Self)
    }

    pub fn mul(self, a: u64, b: u64) -> u64 {
        a * b % self.0
    }

    /// `a - b*c`.
    pub fn sub_mul(self, a: u64, b: u64, c: u64) -> u64 {
        (a + (self.0 - b) * c) % self.0
    }

    fn pow(self, mut base: u64, mut exponent: u32) -> u64 {
        let mut power = 1;
        while exponent > 1 {
            if exponent % 2 == 1 {
                power = self.mul(power, base);
            }
            (base, exponent) = (self.mul(base, base), exponent / 2);
        }
        if exponent == 1 { self.mul(power, base) } else { power }
    }

    /// The inverse, and 0 for 0.
    pub fn recip(self, value: u64) -> u64 {
        let (mut a, mut b, mut s, mut t) = (self.0 as u32, value as u32, 0_i64, 1_i64);
        while b != 0 {
            (a, b, s, t) = (b, a % b, t, s - i64::from(a / b) * t);
        }
        s.rem_euclid(self.0 as i64) as u64
    }

    pub fn integer(self, value: &BigInt) -> u64 {
        let size = value.iter_u32_digits().rev().fold(0, |rest, digit| ((rest << 32) | u64::from(digit)) % self.0);
        if value.is_negative() && size != 0 { self.0 - size } else { size }
    }

    /// The image of a number whose denominator the prime does not divide.
    pub fn number(self, value: &Rational) -> u64 {
        match value.to_i64() {
            Some(small) => small.rem_euclid(self.0 as i64) as u64,
            None if value.is_integer() => self.integer(&value.numer()),
            None => self.mul(self.integer(&value.numer()), self.recip(self.integer(&value.denom()))),
        }
    }

    /// Each term's degree in `kept`, and its value when the other variables have arbitrary fixed values.
    fn term_values(self, poly: &Poly, kept: Option<Var>) -> impl Iterator<Item = (usize, u64)> {
        poly.terms().iter().map(move |(monomial, coefficient)| {
            monomial.powers().iter().fold((0, self.number(coefficient)), |(degree, value), &(var, exponent)| {
                if Some(var) == kept {
                    return (exponent as usize, value);
                }
                let point = scramble((self.0 << 32) | u64::from(var)) % self.0;
                (degree, self.mul(value, self.pow(point, exponent)))
            })
        })
    }

    /// The value at an arbitrary point, the same point for every polynomial.
    pub fn value(self, poly: &Poly) -> u64 {
        self.term_values(poly, None).map(|(_, value)| value).sum::<u64>() % self.0
    }

    /// The polynomial in `var` that is left at that point, unless its degree falls.
    pub fn image(self, poly: &Poly, var: Var) -> Option<Image> {
        let mut image = vec![0; poly.degree(var) as usize + 1];
        for (degree, value) in self.term_values(poly, Some(var)) {
            image[degree] = (image[degree] + value) % self.0;
        }
        (image.last() != Some(&0)).then_some(image)
    }

    pub fn evaluate(self, image: &[u64], at: u64) -> u64 {
        image.iter().rev().fold(0, |value, coefficient| (value * at + coefficient) % self.0)
    }

    pub fn derivative(self, image: &[u64]) -> Image {
        trimmed(image.iter().zip(0..).skip(1).map(|(&coefficient, power)| self.mul(coefficient, power)).collect())
    }

    pub fn monic(self, image: &[u64]) -> Image {
        let scale = self.recip(image.last().copied().unwrap_or(0));
        image.iter().map(|&coefficient| self.mul(coefficient, scale)).collect()
    }

    pub fn difference(self, left: &[u64], right: &[u64]) -> Image {
        let at = |image: &[u64], power: usize| image.get(power).copied().unwrap_or(0);
        trimmed((0..left.len().max(right.len())).map(|k| self.sub_mul(at(left, k), at(right, k), 1)).collect())
    }

    pub fn product(self, left: &[u64], right: &[u64]) -> Image {
        let mut product = vec![0; left.len() + right.len()];
        for (shift, a) in left.iter().enumerate() {
            for (sum, b) in product[shift..].iter_mut().zip(right) {
                *sum = (*sum + a * b) % self.0;
            }
        }
        trimmed(product)
    }

    /// The quotient and the remainder.
    pub fn div_rem(self, mut rest: Image, divisor: &[u64]) -> (Image, Image) {
        let scale = self.recip(divisor.last().copied().unwrap_or(0));
        let Some(degree) = divisor.len().checked_sub(1) else { return (Vec::new(), rest) };
        let mut quotient = vec![0; rest.len().saturating_sub(degree)];
        for shift in (0..quotient.len()).rev() {
            quotient[shift] = self.mul(rest[shift + degree], scale);
            for (own, &other) in rest[shift..].iter_mut().zip(divisor) {
                *own = self.sub_mul(*own, quotient[shift], other);
            }
        }
        (quotient, trimmed(rest))
    }

    /// The monic greatest common divisor.
    pub fn gcd(self, mut a: Image, mut b: Image) -> Image {
        while !b.is_empty() {
            a = self.div_rem(a, &b).1;
            std::mem::swap(&mut a, &mut b);
        }
        self.monic(&a)
    }

    pub fn is_square_free(self, image: &[u64]) -> bool {
        self.gcd(image.to_vec(), self.derivative(image)).len() == 1
    }

    /// The inverse of `image` modulo a polynomial with which it has no common factor.
    pub fn inverse(self, image: Image, modulus: &[u64]) -> Image {
        let (mut a, mut b, mut s, mut t) = (modulus.to_vec(), image, Vec::new(), vec![1]);
        while !b.is_empty() {
            let (quotient, rest) = self.div_rem(a, &b);
            let next = self.difference(&s, &self.product(&quotient, &t));
            (a, b, s, t) = (b, rest, t, next);
        }
        self.div_rem(s, &a).0
    }

    /// A power of `base` modulo a polynomial.
    pub fn power(self, base: &[u64], exponent: u64, modulus: &[u64]) -> Image {
        let times = |a: &[u64], b: &[u64]| self.div_rem(self.product(a, b), modulus).1;
        (0..u64::BITS - exponent.leading_zeros()).rev().fold(vec![1], |power, bit| {
            let square = times(&power, &power);
            if (exponent >> bit) & 1 == 1 { times(&square, base) } else { square }
        })
    }
}

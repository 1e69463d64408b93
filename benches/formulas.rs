//! The time to read, prove and replay some typical claims, within one process.

fn main() {
    divan::main();
}

const CLAIMS: [&str; 9] = [
    "1 + 4 + 9 + ... + n^2 = n(n+1)(2n+1)/6",
    "1 + 4 + 9 + ... + n^2 = n(n+1)(n+2)/6",
    "(m)(n) + (m-1)(n-1) + (m-2)(n-2) + ... + (1)(n-m+1) = m(m+1)(3n-m+1)/6 for n >= m >= 1",
    "1 + r + r^2 + ... + r^(n-1) = (r^n - 1)/(r - 1)",
    "sum(C(n, k)^2, k = 0..n) = C(2n, n)",
    "fib(n-1)*fib(n+1) - fib(n)^2 = (-1)^n",
    "9 | 4^n + 15n - 1",
    "2^n > n^2 for n >= 5",
    "count(s, x, y : s >= 1, 0 <= x <= n - s, 0 <= y <= n - s) = n(n+1)(2n+1)/6",
];

#[divan::bench(args = CLAIMS)]
fn check(claim: &str) -> Result<sissa::Answer, sissa::Error> {
    sissa::check(claim)
}

#[divan::bench(args = [2, 10, 100], sample_count = 10)]
fn find_sum_of_powers(power: u32) -> Result<sissa::Answer, sissa::Error> {
    sissa::find(&format!("sum(k^{power}, k = 1..n)"))
}

#!/usr/bin/env bash
# Runs cargo-mutants on the kernel. Arguments go to it, such as `--file src/trusted/kernel/rules.rs`.
# The kernel is copied into a crate of its own, so that a mutant rebuilds nothing else.
set -euo pipefail
cd "$(dirname "$0")/.."
scratch=${SCRATCH:-target/mutants}
mkdir -p "$scratch/src" "$scratch/base/src"

# The tests read claims as text, and the reader needs an unchanged kernel.
cp -pr src/{algebra,budget.rs,expr,kernel,limits.rs,read} "$scratch/base/src"
printf 'pub mod %s;\n' algebra budget expr kernel limits read >"$scratch/base/src/lib.rs"
cp -pr src/trusted/kernel "$scratch/src/trusted"
echo 'pub use base::{algebra, budget, expr, limits, read}; pub mod kernel;' >"$scratch/src/lib.rs"

manifest() {
    printf '[package]\nname = "%s"\nedition = "2024"\n[lib]\ndoctest = false\n[dependencies]\n' "$1"
    grep -E '^(encoding_rs|itertools|num-[a-z]+|rustc-hash|smallvec|thiserror) =' Cargo.toml
}
manifest base >"$scratch/base/Cargo.toml"
{
    manifest kernel
    printf 'base.path = "base"\n[workspace]\n[profile.dev]\ndebug = false\npackage.num-bigint.opt-level = 3\n'
} >"$scratch/Cargo.toml"
cp Cargo.lock "$scratch"

cd "$scratch"
cargo mutants --in-place --package kernel "$@"

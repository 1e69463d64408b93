//! Lists the files in `formulas/`, so that the program carries them with it.

use std::path::PathBuf;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=formulas");
    let folder = |variable| env::var_os(variable).map(PathBuf::from).ok_or_else(|| io::Error::other(variable));
    let files = fs::read_dir(folder("CARGO_MANIFEST_DIR")?.join("formulas"))?;
    let mut paths = files.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "sissa"));
    paths.sort();
    let topic = |path: &PathBuf| {
        format!("Topic {{ name: {:?}, text: include_str!({path:?}) }},", path.file_stem().unwrap_or_default())
    };
    fs::write(folder("OUT_DIR")?.join("topics.rs"), format!("&[{}]", paths.iter().map(topic).collect::<String>()))
}

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    if has_static_glibc() {
        link_statically()?;
    }
    lalrpop::Configuration::new().use_cargo_dir_conventions().emit_rerun_directives(true).process()
}

fn has_static_glibc() -> bool {
    let is_native =
        ["HOST", "TARGET"].iter().all(|key| env::var(key).is_ok_and(|t| t == "x86_64-unknown-linux-gnu"));
    let found = || Command::new("cc").arg("-print-file-name=libc.a").output();
    is_native
        && found().is_ok_and(|found| Path::new(String::from_utf8_lossy(&found.stdout).trim()).is_absolute())
}

/// Loading shared libraries is a fifth of a short run. Cargo cannot give `crt-static` to the program alone, and it
/// breaks procedural macros, so linker scripts stand in for those libraries. Users of the library are not affected.
fn link_statically() -> Result<(), Box<dyn Error>> {
    let folder = PathBuf::from(env::var("OUT_DIR")?);
    let archives =
        ["util", "rt", "pthread", "m", "dl", "c", "gcc_eh", "gcc"].map(|name| format!("-l:lib{name}.a"));
    for shared in ["util", "rt", "pthread", "m", "dl", "c", "gcc_s"] {
        fs::write(folder.join(format!("lib{shared}.so")), format!("GROUP({})", archives.join(" ")))?;
    }
    println!("cargo::rustc-link-arg-bins=-L{}", folder.display());
    println!("cargo::rustc-link-arg-bins=-static-pie");
    Ok(())
}

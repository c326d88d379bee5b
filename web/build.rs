fn main() {
    if std::env::var("CARGO_CFG_TARGET_ARCH").is_ok_and(|arch| arch == "wasm32") {
        // With a ceiling the engine fails by itself, before the browser ends the whole tab.
        println!("cargo::rustc-link-arg-cdylib=--max-memory={}", 1u32 << 30);
    }
}

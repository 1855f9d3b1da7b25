use crate::{Folder, as_saved};

const DECODERS: [&str; 4] = ["linear", "loidreau", "erasure", "transposed"];

/// The text of a key's value in a stored file, since some numbers are too long for a JSON library.
fn value<'a>(file: &'a str, key: &str) -> &'a str {
    let line = file.lines().find_map(|line| line.strip_prefix(&format!("  \"{key}\": ")));
    line.unwrap().trim_end_matches(',')
}

fn decoded(file: &str) -> String {
    let [message, error, rank] = ["message", "error", "error_rank"].map(|key| value(file, key));
    format!("{{\"message\": {message}, \"error\": {error}, \"error_rank\": {rank}}}\n")
}

/// The files come from schoolbook arithmetic, each modulo another polynomial than the compiled one.
#[test]
fn words_over_any_modulus_encode_and_decode() {
    let folder = Folder::new();
    for name in ["gf2-8.json", "gf3-5.json", "gf2-67.json"] {
        let file = folder.text(name);
        let codeword = format!("{{\"word\": {}}}\n", value(&file, "codeword"));
        assert_eq!(folder.ok(&format!("encode {name}")), codeword);
        for decoder in DECODERS {
            assert_eq!(folder.ok(&format!("decode {name} --decoder {decoder}")), decoded(&file));
        }
    }
    folder.refuses("decode gf2-67.json --epsilon 0", 1, &["too far"]);
}

#[test]
fn a_file_decodes_however_it_was_saved() {
    let folder = Folder::new();
    let file = folder.text("gf2-8.json");
    let spelt = ["\"285\"", "\"0x11D\""].map(|modulus| file.replace("285", modulus));
    for variant in as_saved(&file).into_iter().chain(spelt) {
        folder.write("a.json", variant);
        assert_eq!(folder.ok("decode a.json"), decoded(&file));
    }
}

#[test]
fn a_broken_file_is_refused_with_the_place_and_the_cause() {
    let folder = Folder::new();
    let file = folder.text("gf2-8.json");
    for (from, to, cause) in [
        ("285", "257", "257 is reducible"),
        ("285", "29", "not a monic polynomial of degree 8"),
        ("285", "285.0", "line 4"),
        ("modulus", "modulos", "no \"modulus\""),
        ("\"m\": 8", "\"m\": 9", "examples/new_field.rs"),
        ("\"k\": 2", "\"k\": 9", "the dimension k is 9"),
        ("\"k\": 2", "\"k\": 2, \"k\": 2", "duplicate field"),
        ("\"g\": [", "\"g\": [256, ", "g[0] is 256"),
        ("\"g\": [", "\"g\": [-1, ", "non-negative"),
        ("\"word\": [", "\"word\": [0, ", "9 entries where 8"),
        ("\"word\"", "\"received\"", "\"word\" is missing"),
    ] {
        folder.write("a.json", file.replace(from, to));
        folder.refuses("decode a.json", 2, &["a.json: ", cause]);
    }
}

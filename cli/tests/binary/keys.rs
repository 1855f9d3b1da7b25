use crate::{Folder, as_saved};
use std::fs;

const VERIFY: &str = "verify --key qruov.pub --signature qruov.sig message.txt";

/// Files written by the first release. They must never be regenerated.
#[test]
fn stored_keys_signatures_and_ciphertexts_still_work() {
    let folder = Folder::new();
    for stem in ["rqc", "rbc"] {
        let stored = folder.ok(&format!("decapsulate --key {stem}.key {stem}.ct"));
        assert_eq!(stored, folder.text(&format!("{stem}.secret")));
        let sent = folder.ok(&format!("encapsulate --key {stem}.pub -o new.ct"));
        assert_eq!(folder.ok(&format!("decapsulate --key {stem}.key new.ct")), sent);
        assert_ne!(sent, stored);
    }
    for (stem, scheme) in [("qruov", ""), ("raw", "--scheme qruov-1q7L10-shake-nors")] {
        folder.ok(&format!("verify --key {stem}.pub {scheme} --signature {stem}.sig message.txt"));
        folder
            .ok(&format!("sign --key {stem}.key {scheme} message.txt -o new.sig --deterministic"));
        assert_eq!(folder.read("new.sig"), folder.read(&format!("{stem}.sig")));
    }
}

#[test]
fn a_seed_is_the_secret_key_and_gives_the_known_answers_public_key() {
    let folder = Folder::new();
    let file = folder.text("rqc-128-ag.rsp");
    let field = |name| file.lines().find_map(|line| line.strip_prefix(name)).unwrap();
    folder.ok(&format!("keygen rqc-128-ag -o a.b --raw --seed {}", field("sk = ")));
    let hex = |name| base16ct::upper::encode_string(&folder.read(name));
    assert_eq!([hex("a.b.key"), hex("a.b.pub")], [field("sk = "), field("pk = ")]);
    folder.refuses("keygen rqc-128-ag-rbc -o c --seed 00", 2, &["2 digits where 160"]);
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        assert_eq!(
            fs::metadata(folder.path("a.b.key")).unwrap().permissions().mode() & 0o777,
            0o600
        );
    }
}

#[test]
fn fresh_keys_sign_and_only_their_signatures_verify() {
    let folder = Folder::new();
    folder.ok("keygen qruov-1q127L3-aes -o alice");
    folder.ok("sign --key alice.key message.txt -o a.sig");
    folder.ok("sign --key alice.key message.txt -o b.sig");
    assert_ne!(folder.read("a.sig"), folder.read("b.sig"));
    folder.ok("verify --key alice.pub --signature a.sig message.txt");
    folder.refuses("verify --key qruov.pub --signature a.sig message.txt", 1, &["does not match"]);
    folder.refuses("verify --key alice.pub --signature a.sig b.sig", 1, &["a.sig: "]);
    folder.write("a.sig", &folder.read("a.sig")[1..]);
    folder.refuses("verify --key alice.pub --signature a.sig message.txt", 1, &["199 bytes"]);
}

#[test]
fn an_altered_ciphertext_never_gives_the_secret() {
    let folder = Folder::new();
    for name in ["rqc.ct", "rbc.ct"] {
        let mut ciphertext = folder.read(name);
        ciphertext[0] ^= 1;
        folder.write(name, ciphertext);
    }
    assert_ne!(folder.ok("decapsulate --key rqc.key rqc.ct"), folder.text("rqc.secret"));
    folder.refuses("decapsulate --key rbc.key rbc.ct", 1, &["rbc.ct: ", "altered"]);
    folder.refuses("decapsulate --key rqc.key rbc.ct", 2, &["rbc.ct: ", "1184 bytes where 1136"]);
}

#[test]
fn a_key_works_however_it_was_saved() {
    let folder = Folder::new();
    let key = folder.text("qruov.pub");
    let others = [format!("Here is my key:\n\n{key}\n-- Zoë"), folder.text("qruov.key") + &key];
    for variant in as_saved(&key).into_iter().chain(others) {
        folder.write("qruov.pub", variant);
        folder.ok(VERIFY);
    }
}

#[test]
fn the_wrong_key_gets_a_clear_message() {
    let folder = Folder::new();
    let key = folder.text("qruov.pub");
    let without_line = |index: usize| {
        key.lines().enumerate().filter(|it| it.0 != index).map(|it| format!("{}\n", it.1)).collect()
    };
    for (wrong, cause) in [
        (folder.text("qruov.key"), "a public key is needed"),
        (folder.text("rqc.pub"), "rqc-128-ag is a KEM"),
        (key.repeat(2), "a second public key"),
        (key[..500].into(), "line 1: this block has no END line"),
        (without_line(3), "bytes where 24256"),
        (key.replacen("KEY-----\n", "KEY-----\n!!!!", 1), "Base64"),
        (String::new(), "--scheme"),
    ] {
        folder.write("qruov.pub", wrong);
        folder.refuses(VERIFY, 2, &["qruov.pub: ", cause]);
    }
    folder.refuses(
        "decapsulate --key rqc.key --scheme rqc-128-eg rqc.ct",
        2,
        &["key of rqc-128-ag"],
    );
}

#[test]
fn nothing_is_lost_or_half_written() {
    let folder = Folder::new();
    fs::copy(folder.path("rqc.key"), folder.path("backup")).unwrap();
    fs::create_dir(folder.path("blocked.pub")).unwrap();
    folder.write("half.pub", "mine");
    let contents = || {
        let paths = fs::read_dir(&folder.0).unwrap().map(|entry| entry.unwrap().path());
        paths
            .map(|path| (path.clone(), fs::read(path).ok()))
            .collect::<std::collections::BTreeMap<_, _>>()
    };
    let before = contents();
    for (arguments, cause) in [
        ("keygen rqc-128-ag -o rqc", "--force"),
        ("keygen rqc-128-ag -o half", "--force"),
        ("keygen rqc-128-ag -o blocked --force", "blocked.pub"),
        ("keygen rqc-128-ag -o nowhere/a", "folder"),
        ("sign --key qruov.key message.txt -o raw.key", "is a key"),
        ("sign --key qruov.key message.txt -o backup", "is a key"),
        ("sign --key qruov.key message.txt -o ./message.txt", "also an input"),
        ("sign --key qruov.key missing -o qruov.sig", "missing"),
        ("sign --key qruov.key . -o qruov.sig", ".: "),
        ("encapsulate --key rqc.pub -o rqc.key", "is a key"),
    ] {
        folder.refuses(arguments, 2, &[cause]);
        assert!(contents() == before, "{arguments}");
    }
    folder.ok("keygen rqc-128-ag -o rqc --force");
    assert_ne!(folder.read("rqc.key"), folder.read("backup"));
}

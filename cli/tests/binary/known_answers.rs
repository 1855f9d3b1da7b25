use crate::{Folder, as_saved};
use sha2::{Digest, Sha256};

/// Checks the files cut after `count` entries, and says how many there were.
fn check_digests(count: usize, wanted: impl Fn(&str) -> bool) -> usize {
    let folder = Folder::new();
    let table = folder.text("kat-digests.tsv");
    let mut checked = 0;
    for row in table.lines().skip(1).map(|line| line.split('\t').collect::<Vec<_>>()) {
        if wanted(row[0]) {
            let file = folder.ok(&format!("kat {} --count {count}", row[0]));
            let digest = base16ct::lower::encode_string(&Sha256::digest(&file));
            assert_eq!(digest, row[2 + count.ilog10() as usize], "{}", row[0]);
            folder.write("file.rsp", file);
            let report = format!("{}: {count} of {count} entries match\n", row[0]);
            // Checking recomputes every entry, so the first stands for a long file.
            assert!(count > 1 || folder.ok("kat --check file.rsp") == report, "{}", row[0]);
            checked += 1;
        }
    }
    checked
}

#[test]
fn every_configuration_has_its_first_entry() {
    let listed = Folder::new().json("list")["configurations"].as_array().unwrap().len();
    assert_eq!((check_digests(1, |_| true), listed), (67, 67));
}

#[test]
fn the_main_sets_of_level_1_have_their_whole_files() {
    let main = |name: &str| name.starts_with("rqc-128") || name.starts_with("qruov-1q127");
    assert_eq!(check_digests(100, main), 11);
}

#[test]
#[ignore = "slow"]
fn every_configuration_has_its_whole_file() {
    assert_eq!(check_digests(100, |_| true), 67);
}

#[test]
fn a_file_passes_however_it_was_saved() {
    let folder = Folder::new();
    for name in ["rqc-128-ag", "QRUOV-1q127l3-AES"] {
        let file = folder.ok(&format!("kat {name} --count 2"));
        for variant in
            as_saved(&file).into_iter().chain([file.to_lowercase(), format!("# mine\n{file}")])
        {
            folder.write("a.rsp", variant);
            assert!(folder.ok("kat --check a.rsp").contains("2 of 2"));
        }
    }
}

#[test]
fn a_change_to_any_field_is_found() {
    let folder = Folder::new();
    for name in ["rqc-128-ag", "qruov-1q127L3-aes"] {
        let file = folder.ok(&format!("kat {name} --count 2"));
        let lines: Vec<_> = file.lines().collect();
        for (index, line) in lines.iter().enumerate().filter(|(_, line)| line.len() > 40) {
            let changed =
                line[..line.len() - 1].to_string() + if line.ends_with('0') { "1" } else { "0" };
            folder.write(
                "a.rsp",
                [&lines[..index], &[&changed], &lines[index + 1..]].concat().join("\n"),
            );
            folder.refuses("kat --check a.rsp", 1, &["a.rsp: line ", "differs"]);
        }
    }
}

#[test]
fn a_broken_file_is_refused_with_the_place_and_the_cause() {
    let folder = Folder::new();
    let file = folder.text("rqc-128-ag.rsp");
    for (broken, cause) in [
        (String::new(), "no entries"),
        ("# rqc-128-ag\n\n".into(), "no entries"),
        (file.replace("pk = ", "pk = G"), "line 5: digit 1 of `pk` is 'G'"),
        (file.replace("pk = ", "pk = 0"), "line 5: `pk` has an odd number"),
        (file.replace("pk = ", "pk "), "line 5: expected `name = value`"),
        (file.replace("pk = ", "sk = "), "line 6: this entry has `sk` twice"),
        (file.replace("ss = ", "# "), "line 3: entry 0 has no `ss`"),
        (file.replace("count = 0", ""), "line 4: an entry must start with `count`"),
        (file.replace("rqc-128-ag", "Kyber512"), "--scheme"),
    ] {
        folder.write("a.rsp", broken);
        folder.refuses("kat --check a.rsp", 2, &["a.rsp: ", cause]);
    }
    folder.ok("kat --check a.rsp --scheme rqc-128-ag");
    folder.refuses("kat --check a.rsp --scheme rqc-128-eg", 1, &["`pk` differs"]);
    folder.refuses("kat rqc-182-ag", 2, &["did you mean rqc-1"]);
}

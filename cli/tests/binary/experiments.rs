use crate::Folder;
use serde_json::Value;

const TOY: &str = "dfr --m 5 --n 7 --k 2 --weight 1..2 --trials 3001";

fn number(row: &Value, key: &str) -> f64 {
    row[key].as_f64().unwrap_or_else(|| panic!("{key} in {row}"))
}

fn column(rows: &Value, key: &str) -> Vec<Value> {
    rows.as_array().unwrap().iter().map(|row| row[key].clone()).collect()
}

/// The rows that Song et al. simulated, each with the formula's value.
fn check_published_rates(trials: u32) {
    for (q, m, n, rank, k, t, formula) in [
        (2, 5, 7, 5, 2, 2, 0.05812),
        (3, 5, 7, 5, 2, 2, 0.01217),
        (2, 31, 41, 31, 9, 16, 0.01553),
        (2, 27, 41, 27, 9, 16, 0.22989),
        (2, 35, 41, 30, 9, 16, 0.03091),
        (2, 29, 26, 16, 5, 10, 0.13335),
    ] {
        let code = format!("--q {q} --m {m} --n {n} --rank {rank} --k {k} --weight {t} --code eg");
        let row = &Folder::new().json(&format!("dfr {code} --trials {trials} --seed 1"))[0];
        assert!((number(row, "exact") - formula).abs() < 1e-5, "{row}");
        let deviation = (formula * (1.0 - formula) / f64::from(trials)).sqrt();
        let rate = number(row, "failures") / f64::from(trials);
        assert!((rate - formula).abs() < 4.0 * deviation, "{row}");
        assert!(number(row, "low") < rate && rate < number(row, "high"), "{row}");
    }
}

#[test]
fn simulated_rates_agree_with_the_formula() {
    check_published_rates(3000);
}

#[test]
#[ignore = "slow"]
fn simulated_rates_agree_with_the_formula_at_the_published_size() {
    check_published_rates(100_000);
}

#[test]
fn the_exact_rate_needs_no_trials_and_no_compiled_field() {
    let exact =
        |code| number(&Folder::new().json(&format!("dfr --trials 0 {code}"))[0], "exact_log2");
    assert!((exact("") + 148.25).abs() < 0.005);
    assert!((exact("--m 67 --n 142 --rank 67 --k 4 --weight 56") + 214.21).abs() < 0.005);
    assert!(exact("--m 44 --n 400") < -1500.0);
    assert_eq!(exact("--weight 41"), 0.0);
}

#[test]
fn the_exact_rate_follows_the_decoder_at_a_given_epsilon() {
    for (decoder, epsilon) in [("erasure", 1), ("transposed", 3), ("loidreau", 3), ("erasure", 0)] {
        let rows =
            Folder::new().json(&format!("{TOY} --seed 1 --decoder {decoder} --epsilon {epsilon}"));
        for row in rows.as_array().unwrap() {
            assert!((number(row, "rate") - number(row, "exact")).abs() < 0.03, "{row}");
        }
    }
}

#[test]
fn threads_and_shards_do_not_change_the_counts() {
    let folder = Folder::new();
    let whole = folder.ok(&format!("{TOY} --seed 7 --threads 1 --json"));
    assert_eq!(folder.ok(&format!("{TOY} --seed 7 --threads 5 --json")), whole);
    let failures = |seed| column(&folder.json(&format!("{TOY} --seed {seed}")), "failures");
    assert_ne!(failures(7), failures(8));
    for index in 1..=3 {
        folder.write(&format!("s{index}"), folder.ok(&format!("{TOY} --seed 7 --shard {index}/3")));
    }
    assert_eq!(folder.ok("dfr --merge s3 s1 s2 --json"), whole);

    folder.refuses("dfr --merge s2", 2, &["missing shards: 1/3, 3/3"]);
    folder.refuses("dfr --merge s1 s2 s3 s1", 2, &["shard 1/3 is repeated"]);
    let last = folder.text("s3");
    for (from, to, cause) in [
        ("\"seed\":7", "\"seed\":8", "seed = 8, but s1 has 7"),
        ("\"n\":7", "\"n\":8", "n = 8, but s1 has 7"),
        ("\"trials\":1001", "\"trials\":900", "900 of its 1001 trials"),
        ("\"version\":1", "\"version\":2", "version 2"),
        ("]", "", "not the JSON of a shard"),
    ] {
        folder.write("s3", last.replace(from, to));
        folder.refuses("dfr --merge s1 s2 s3", 2, &["s3: ", cause]);
    }
}

/// A shard from the first release merges with a new one, which holds while version 1 is written.
#[test]
fn a_stored_shard_still_merges() {
    let folder = Folder::new();
    folder.write("second.json", folder.ok(&format!("{TOY} --seed 7 --shard 2/2")));
    assert_eq!(
        folder.json("dfr --merge shard.json second.json"),
        folder.json(&format!("{TOY} --seed 7"))
    );
}

#[test]
fn the_papers_fold_fails_more_often_on_a_toy_set() {
    let toy =
        "dfr --errors rqc --m 13 --n2 13 --k 3 --weights 3,3,1,1,1 --trials 1e5 --seed 1 --json";
    let [json, notes] = Folder::new().run(toy, 0);
    let rows: Value = serde_json::from_str(&json).unwrap();
    let count = |fold, most: f64| {
        let low = rows.as_array().unwrap().iter().filter(|row| number(row, "tail_rank") <= most);
        low.map(|row| number(row, fold)).sum::<f64>()
    };
    assert_eq!(["paper", "interleaved", "eg"].map(|fold| count(fold, 7.0)), [100_000.0; 3]);
    assert!(count("paper", 4.0) > 3.0 * (1.0 + count("eg", 4.0)), "{rows}");
    assert!(notes.contains("cannot tell a rate below 2^-14.7"), "{notes}");
}

#[test]
fn compare_counts_every_decoder_and_its_steps_add_up() {
    let folder = Folder::new();
    let (rows, steps) = (folder.json("compare --time 1"), folder.json("compare --time 1 --steps"));
    assert_eq!(column(&rows, "code"), ["ag", "ag", "ag", "ag", "eg", "eg", "eg", "eg"]);
    for row in rows.as_array().unwrap() {
        let its = |step: &&Value| ["code", "decoder"].iter().all(|&key| step[key] == row[key]);
        for key in ["additions", "multiplications", "frobenius", "inversions", "digit_operations"] {
            let sum = steps.as_array().unwrap().iter().filter(its).map(|step| number(step, key));
            assert_eq!(sum.sum::<f64>(), number(row, key), "{key} in {row}");
        }
    }
    let multiplications = |index: usize| number(&rows[index], "multiplications");
    assert!(multiplications(0) > multiplications(1) && multiplications(2) > multiplications(3));
}

#[test]
fn only_the_linear_decoders_work_depends_on_the_errors_rank() {
    let folder = Folder::new();
    for decoder in ["linear", "loidreau", "erasure", "transposed"] {
        let sweep = format!("compare --m 13 --n 30 --weight 0..8 --epsilon 6 --decoder {decoder}");
        let mut counts =
            column(&folder.json(&format!("{sweep} --code ag --time 1")), "multiplications");
        assert_eq!(counts.len(), 9);
        counts.dedup();
        assert_eq!(counts.len() == 1, decoder != "linear", "{decoder}: {counts:?}");
    }
}

#[test]
fn a_sweep_says_what_it_skipped_and_draws_the_rest() {
    let folder = Folder::new();
    let [csv, notes] =
        folder.run("compare --m 41..47 --decoder erasure --time 1 --csv --plot a.svg", 0);
    let degrees: Vec<_> = csv.lines().map(|line| line.split(',').nth(1).unwrap()).collect();
    assert_eq!(degrees, ["m", "43", "43", "47", "47"]);
    assert!(notes.contains("m = 41..42, 44..46"), "{notes}");
    let svg = folder.text("a.svg");
    assert!(["field degree m", "(µs)", "erasure on EG"].iter().all(|text| svg.contains(text)));
    folder.refuses("compare --weight 42", 2, &["within the reach"]);
}

#[test]
fn estimates_match_the_published_ones() {
    let rows =
        Folder::new().json("estimate rqc-128-ag RQC-192 rqc-256-eg --m 67 --n2 121 --weights 4,5");
    let tenths = |key| {
        column(&rows, key)
            .iter()
            .map(|it| (it.as_f64().unwrap() * 10.0).round() as u32)
            .collect::<Vec<_>>()
    };
    assert_eq!(tenths("direct_log2")[..7], [1168, 1445, 1990, 2350, 2214, 2602, 1946]);
    assert_eq!(tenths("transposed_log2"), [1009, 1271, 1919, 2269, 1903, 2268, 1160, 1499]);
}

#[test]
fn bench_and_demo_name_every_operation() {
    let folder = Folder::new();
    let operations =
        column(&folder.json("bench rqc-128-ag qruov-1q127L3-aes --time 1"), "operation");
    let expected = "keygen encapsulate decapsulate encapsulate-prepared decapsulate-prepared \
                    keygen sign verify sign-prepared verify-prepared";
    assert_eq!(operations, expected.split_whitespace().collect::<Vec<_>>());
    let demo = folder.ok("demo");
    assert!(
        ["back end", "AG code", "EG code", "decapsulate", "aes-nors"]
            .iter()
            .all(|it| demo.contains(it))
    );
}

/// The verdict depends on timing, so it is not tested here.
#[test]
fn leak_takes_its_samples_and_says_what_it_compares() {
    for (name, tests) in [("transposed", 2), ("rqc-128-ag", 3), ("qruov-1q127L3-aes", 1)] {
        let output =
            Folder::new().command(&format!("leak {name} --samples 1000 --json")).output().unwrap();
        let rows: Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!(column(&rows, "samples"), vec![1000; tests]);
        assert!(
            column(&rows, "classes").iter().all(|it| it.as_str().unwrap().contains(" against "))
        );
        let found = column(&rows, "verdict").contains(&"leak".into());
        assert_eq!(output.status.code(), Some(found.into()));
    }
}

use crate::Folder;
use std::io::{self, Read, Write};
use std::process::Stdio;

#[test]
fn work_beyond_a_limit_is_refused() {
    let folder = Folder::new();
    for (arguments, cause) in [
        ("compare --n 10001", "from 1 to 10000"),
        ("compare --n 104..18446744073709551615", "at most 1000 points"),
        ("dfr --n 104..204 --weight 1..30", "at most 1000 points"),
        ("dfr --weight 9..3", "empty"),
        ("dfr --q 4 --trials 0", "must be prime"),
        ("dfr --k 18446744073709551615 --trials 0", "the dimension k"),
        ("dfr --trials 1e13", "from 0 to 1e12"),
        ("dfr --shard 0/4", "count from 1"),
        ("dfr --errors rqc --n2 100000", "n2"),
        ("dfr --errors rqc --q 3 --m 5", "q = 2"),
        ("estimate --m 43 --n2 100000 --weights 4,4", "n2"),
        ("kat rqc-128-ag --count 0", "--count"),
        ("compare --plot nowhere/a.svg", "folder"),
    ] {
        folder.refuses(arguments, 2, &[cause]);
    }
    let output = folder.command("list").env("QUORANK_BACKEND", "abacus").output().unwrap();
    assert_eq!(output.status.code(), Some(2));
}

#[test]
#[cfg(unix)]
fn an_endless_input_is_refused() {
    let folder = Folder::new();
    for arguments in [
        "kat --check /dev/zero",
        "decode /dev/zero",
        "dfr --merge /dev/zero",
        "decapsulate --key /dev/zero rqc.ct",
        "decapsulate --key rqc.key /dev/zero",
        "verify --key qruov.pub --signature /dev/zero message.txt",
    ] {
        folder.refuses(arguments, 2, &["/dev/zero: larger than the limit"]);
    }
}

#[test]
fn a_closed_pipe_ends_quietly() {
    for arguments in ["kat rqc-128-ag", "list", "completions bash", "dfr --trials 0"] {
        let (reader, writer) = io::pipe().unwrap();
        drop(reader);
        let output = Folder::new().command(arguments).stdout(writer).output().unwrap();
        assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &[][..]), "{arguments}");
    }
}

#[test]
fn ten_times_the_papers_length_decodes() {
    for decoder in ["linear", "loidreau", "erasure", "transposed"] {
        let rows =
            Folder::new().json(&format!("dfr --n 1040 --code eg --trials 8 --decoder {decoder}"));
        assert_eq!((&rows[0]["trials"], &rows[0]["failures"]), (&8.into(), &0.into()));
    }
}

/// Pipes so many MiB into a command that must succeed. Where the system tells, its peak memory
/// must stay below 32 MiB.
fn stream(folder: &Folder, arguments: &str, mebibytes: u64) {
    let mut child =
        folder.command(arguments).stdin(Stdio::piped()).stdout(Stdio::null()).spawn().unwrap();
    let mut input = io::BufWriter::with_capacity(1 << 16, child.stdin.take().unwrap());
    io::copy(&mut io::repeat(7).take(mebibytes << 20), &mut input).unwrap();
    input.flush().unwrap();
    if cfg!(target_os = "linux") {
        let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
        let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
        assert!(peak.trim_end_matches("kB").trim().parse::<u64>().unwrap() < 32 << 10, "{peak}");
    }
    drop(input);
    assert!(child.wait().unwrap().success(), "{arguments}");
}

fn sign_and_verify(mebibytes: u64) {
    let folder = Folder::new();
    stream(&folder, "sign --key qruov.key - -o long.sig", mebibytes);
    stream(&folder, "verify --key qruov.pub --signature long.sig -", mebibytes);
}

#[test]
fn a_stream_is_signed_in_constant_memory() {
    sign_and_verify(64);
}

#[test]
#[ignore = "slow"]
fn ten_gibibytes_are_signed_in_constant_memory() {
    sign_and_verify(10 << 10);
}

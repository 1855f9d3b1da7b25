//! The `quorank` binary: arguments, files and printing. The work is done in `quorank-lab`.

mod catalog;
mod commands;
mod files;
mod output;
mod sweep;

use anyhow::Result;
use clap::{CommandFactory, Parser};
use commands::{demo, dfr, experiments, keys, schemes, words};
use quorank_algebra::Backend;
use quorank_lab::Error as LabError;
use quorank_schemes::Error as SchemeError;
use std::{io, process::ExitCode};

/// Research in rank-metric and multivariate post-quantum cryptography. Not audited.
#[derive(Parser)]
#[command(name = "quorank", version, after_help = AFTER_HELP)]
enum Command {
    /// Decode, exchange a key and sign, each checked and timed
    Demo(output::Format),
    /// List the configurations and the compiled fields
    List(output::Format),
    /// Print a known-answer file, or check one
    Kat(schemes::Kat),
    /// Time each operation of some configurations
    Bench(schemes::Bench),
    /// Make a key pair
    Keygen(keys::Keygen),
    /// Sign a file
    Sign(keys::Sign),
    /// Verify a file's signature
    Verify(keys::Verify),
    /// Write a ciphertext and print its shared secret
    Encapsulate(keys::Encapsulate),
    /// Print the shared secret of a ciphertext
    Decapsulate(keys::Decapsulate),
    /// Encode the message in a JSON file
    Encode(words::Encode),
    /// Decode the word in a JSON file
    Decode(words::Decode),
    /// Count and time each decoder on AG and EG codes
    Compare(experiments::Compare),
    /// Simulate the decoding failure rate, beside the exact one
    Dfr(dfr::Dfr),
    /// Estimate the cost of the MaxMinors attack on an RQC key
    Estimate(experiments::Estimate),
    /// Test whether a scheme's or a decoder's time depends on secrets
    Leak(experiments::Leak),
    /// Print the completion script for a shell
    Completions { shell: clap_complete::Shell },
}

const AFTER_HELP: &str = "An input file may be `-`. QUORANK_BACKEND forces a slower back end.\n\
    Exit status: 0 done, 1 a negative answer, 2 bad usage or input, 130 interrupted.";

/// An end that is neither success nor bad input.
#[derive(Debug, thiserror::Error)]
enum Stop {
    #[error("the running time depends on the class of the input")]
    Leak,
    #[error("interrupted; the results so far are printed")]
    Interrupted,
}

fn run(command: Command) -> Result<()> {
    Backend::try_active()?;
    match command {
        Command::Demo(format) => demo::run(&format),
        Command::List(format) => schemes::list(&format),
        Command::Kat(command) => command.run(),
        Command::Bench(command) => command.run(),
        Command::Keygen(command) => command.run(),
        Command::Sign(command) => command.run(),
        Command::Verify(command) => command.run(),
        Command::Encapsulate(command) => command.run(),
        Command::Decapsulate(command) => command.run(),
        Command::Encode(command) => command.run(),
        Command::Decode(command) => command.run(),
        Command::Compare(command) => command.run(),
        Command::Dfr(command) => command.run(),
        Command::Estimate(command) => command.run(),
        Command::Leak(command) => command.run(),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Command::command(), "quorank", &mut script);
            output::print(script)
        }
    }
}

fn status(error: &anyhow::Error) -> u8 {
    let is_closed = |cause: &io::Error| cause.kind() == io::ErrorKind::BrokenPipe;
    match (error.downcast_ref(), error.downcast_ref()) {
        (Some(Stop::Interrupted), _) => 130,
        (Some(Stop::Leak), _) => 1,
        (
            _,
            Some(
                LabError::Mismatch(_)
                | LabError::Code(quorank_codes::Error::Undecodable)
                | LabError::Scheme(SchemeError::BadSignature | SchemeError::BadCiphertext),
            ),
        ) => 1,
        // The reader has all that it wants, as with `| head`.
        (_, Some(LabError::Io(cause))) if is_closed(cause) => 0,
        _ if error.downcast_ref().is_some_and(is_closed) => 0,
        _ => 2,
    }
}

fn main() -> ExitCode {
    let Err(error) = run(Command::parse()) else { return ExitCode::SUCCESS };
    let status = status(&error);
    if status != 0 {
        output::tell(format_args!("quorank: {error:#}"));
    }
    status.into()
}

//! `import`.
//!
//! Ids come from content, so the results that are printed are read here, and are the ones that the controller stores.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;
use benchfleet_analysis::warn_if_above_ceiling;
use benchfleet_formats::{Export, ExportLayout, Options, limits};
use benchfleet_proto::table;
use benchfleet_proto::{Invalid, program};

use super::client::Client;
use super::{Context, show};
use crate::model::{self, ImportQuery};

/// Of one file. `benchfleet results` lists the rest.
const RESULTS_SHOWN: usize = 100;

#[derive(clap::Args)]
#[command(after_help = format!("Known formats: {}.", benchfleet_formats::known_formats().join(", ")))]
pub(super) struct Import {
    /// Files, folders, or - for standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Show what would be stored. It needs no controller
    #[arg(long)]
    dry_run: bool,
    #[command(flatten)]
    query: ImportQuery,
}

impl Import {
    pub(super) fn run(self, context: &Context) -> Result<ExitCode> {
        let options = self.query.options()?;
        let client = (!self.dry_run).then(|| context.client()).transpose()?;
        let mut files = Vec::new();
        self.files.iter().try_for_each(|path| find_files(path, &mut files))?;
        if files.is_empty() {
            return Err(Invalid::new("there are no files in that folder").into());
        }
        let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
        let mut array = context.json.then(|| Export::start(ExportLayout::Json, &mut out)).transpose()?;
        let mut status = ExitCode::SUCCESS;
        for path in &files {
            let (file, report) = match self.take(path, &options, client.as_ref()) {
                Ok(taken) => taken,
                Err(error) => {
                    status = program::finish(Err(error.context(path.display().to_string())));
                    continue;
                }
            };
            match &mut array {
                Some(array) => print_json(&file, &options, array, &mut out)?,
                None => print_table(&file, &options, &mut out)?,
            }
            out.flush()?;
            program::say(show::lines(report).trim_end());
        }
        array.map(|array| array.finish(&mut out)).transpose()?;
        out.flush()?;
        Ok(status)
    }

    /// Stores a file or, with no client, only checks it. Returns its bytes, and what to say of it.
    fn take(&self, path: &Path, options: &Options, client: Option<&Client>) -> Result<(Vec<u8>, Vec<String>)> {
        let file = read(path)?;
        let (total, sources, remarks, outcome) = match client {
            Some(client) => {
                let query = ImportQuery { name: Some(name_of(path)), ..self.query.clone() };
                let import: model::Import =
                    client.upload(&format!("/imports?{}", serde_html_form::to_string(query)?), &file)?;
                let outcome = outcome(&import);
                (import.results, import.sources, import.remarks, outcome)
            }
            None => {
                let summary = benchfleet_formats::read_each(&file, options, |_| Ok(()))?;
                (summary.results, summary.sources, summary.remarks, "not stored, as this is a dry run".to_owned())
            }
        };
        let noun = if total == 1 { "result" } else { "results" };
        let mut report = vec![format!("{}: {total} {noun} ({}), {outcome}", path.display(), sources.join(", "))];
        report.extend(remarks.into_iter().map(|remark| format!("  note: {remark}")));
        Ok((file, report))
    }
}

fn outcome(import: &model::Import) -> String {
    match import.added {
        0 => "all stored before".to_owned(),
        added => format!("{added} newly stored. To undo: benchfleet imports undo {}", import.id),
    }
}

fn name_of(path: &Path) -> String {
    match path.file_name() {
        Some(name) if name != "-" => name.display().to_string(),
        _ => "standard input".to_owned(),
    }
}

/// Inside a folder, hidden entries and links to folders are passed over.
fn find_files(path: &Path, files: &mut Vec<PathBuf>) -> Result<(), Invalid> {
    if !path.is_dir() {
        files.push(path.to_owned());
        return Ok(());
    }
    let listed = fs::read_dir(path).and_then(Iterator::collect::<io::Result<Vec<_>>>);
    let mut entries = listed.map_err(|error| Invalid(format!("can't read {}: {error}", path.display())))?;
    entries.sort_by_key(fs::DirEntry::file_name);
    for entry in entries.iter().filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b".")) {
        if entry.path().is_file() || entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            find_files(&entry.path(), files)?;
        }
    }
    Ok(())
}

fn read(path: &Path) -> Result<Vec<u8>, Invalid> {
    let unreadable = |error: io::Error| Invalid(format!("can't read it: {error}"));
    let source: Box<dyn Read> = if path == Path::new("-") {
        Box::new(io::stdin())
    } else {
        limits::check_file_size(fs::metadata(path).map_err(unreadable)?.len())?;
        Box::new(File::open(path).map_err(unreadable)?)
    };
    let mut bytes = Vec::new();
    source.take(limits::FILE.0 + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    limits::check_file_size(bytes.len() as u64)?;
    Ok(bytes)
}

fn print_json(file: &[u8], options: &Options, array: &mut Export, out: &mut impl Write) -> Result<()> {
    let mut written = Ok(());
    let read = benchfleet_formats::read_each(file, options, |mut result| {
        warn_if_above_ceiling(&mut result);
        written = array.write(&result, out);
        written.as_ref().copied().map_err(|error| Invalid(error.to_string()))
    });
    written?;
    Ok(read.map(drop)?)
}

fn print_table(file: &[u8], options: &Options, out: &mut impl Write) -> io::Result<()> {
    let mut shown = Vec::new();
    // The file was checked before, so this can only be the error that stops the reading early.
    let is_cut = benchfleet_formats::read_each(file, options, |mut result| {
        warn_if_above_ceiling(&mut result);
        if shown.len() == RESULTS_SHOWN {
            return Err(Invalid::new("enough"));
        }
        shown.push(result);
        Ok(())
    })
    .is_err();
    writeln!(out, "{}{}", table::results(&shown), if is_cut { "…and more; --json prints them all\n" } else { "" })
}

// Sorts, parses and passes messages between threads with the standard library.
use std::collections::{BTreeSet, LinkedList};
use std::io::{BufRead, BufReader, Write};
use std::sync::{mpsc, Arc, Mutex};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Job {
    Sum(Vec<i64>),
    Echo(String),
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut jobs = Vec::new();
    for line in BufReader::new("3 1 2\nhello\n5 4".as_bytes()).lines() {
        let line = line?;
        let numbers: Result<Vec<i64>, _> = line.split(' ').map(str::parse).collect();
        jobs.push(numbers.map_or_else(|_| Job::Echo(line.replace('l', "L")), Job::Sum));
    }
    jobs.sort();
    let (sender, receiver) = mpsc::channel();
    let seen = Arc::new(Mutex::new(BTreeSet::new()));
    for job in jobs {
        let (sender, seen) = (sender.clone(), Arc::clone(&seen));
        std::thread::spawn(move || seen.lock().unwrap().insert(job.clone()) && sender.send(job).is_ok());
    }
    drop(sender);
    let done: LinkedList<Job> = receiver.iter().collect();
    writeln!(std::io::stdout(), "{done:?}")?;
    Ok(())
}

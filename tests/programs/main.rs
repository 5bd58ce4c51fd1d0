//! Runs `pegboard` and `xref` as users do. It is one test program, so that it links once.

mod advice;
mod boards;
#[cfg(feature = "web")]
mod browser;
mod changed_words;
mod check;
mod class;
#[cfg(target_os = "linux")]
mod clock;
mod commands;
mod compare;
mod connect_four;
#[cfg(unix)]
mod copies;
mod deals;
mod engine;
#[cfg(target_os = "linux")]
mod example_autograder;
mod example_class;
mod example_othello;
mod examples_in_errors;
mod faults;
mod fest;
mod game_time;
mod gauntlets;
mod grading;
mod hints;
#[cfg(unix)]
mod instructors;
mod journals;
mod knockouts;
mod ladders;
mod makers;
mod manual;
mod matches;
mod openings;
mod outputs;
mod play;
mod play_tables;
mod program_games;
mod public_reports;
#[cfg(unix)]
mod regrading;
mod released;
mod repeats;
mod report_page;
mod reruns;
mod reviews;
mod rosters;
#[cfg(target_os = "linux")]
mod sandbox;
mod schema;
mod scrabble;
mod search;
mod search_bots;
#[cfg(feature = "web")]
mod serve;
#[cfg(feature = "web")]
mod serve_tables;
mod setup;
#[cfg(unix)]
mod signals;
mod solver;
mod starters;
mod submissions;
mod systems;
mod times;
mod tournament_files;
mod tsuro;
mod verdicts;
mod whole_numbers;
#[cfg(windows)]
mod windows;
mod word_lists;
mod xref;

//! Clusters whose members are threads of this process. The program's tests run real processes.

mod graph;
mod hosts;
mod ports;
mod searches;

//! The tests that every engine must pass, for the engines of any crate.
//!
//! They hold an engine to an oracle on random graphs, to every limit, and to the faults that search
//! libraries are known to have. Make this crate a dev-dependency, and call [`engine_tests!`].
//! [`damage`] does the like for a puzzle's reader.

pub mod damage;
mod endless;
#[doc(hidden)]
pub mod faults;
#[doc(hidden)]
pub mod graph;
#[doc(hidden)]
pub mod limits;
#[doc(hidden)]
pub mod oracle;
#[doc(hidden)]
pub mod properties;
#[doc(hidden)]
pub mod subject;

#[doc(hidden)]
pub use statewalk;

/// Makes a module of tests for one engine.
///
/// It takes the module's name, an expression that makes the engine, and the
/// [`Guarantee`](statewalk::Guarantee) of its routes where moves differ in cost. Add `may_give_up` for
/// an engine that drops states. A problem that lacks what the engine needs is passed over.
///
/// ```
/// use statewalk::engines::{Beam, WeightedAStar};
///
/// statewalk_suite::engine_tests!(weighted, WeightedAStar::new(1.5), WithinFactor(1.5));
/// statewalk_suite::engine_tests!(narrow_beam, Beam::new(1), None, may_give_up);
/// # fn main() {}
/// ```
#[macro_export]
macro_rules! engine_tests {
    ($name:ident, $engine:expr, $guarantee:expr) => {
        $crate::engine_tests!(@module $name, $engine, $guarantee, false);
    };
    ($name:ident, $engine:expr, $guarantee:expr, may_give_up) => {
        $crate::engine_tests!(@module $name, $engine, $guarantee, true);
    };
    (@module $name:ident, $engine:expr, $guarantee:expr, $may_give_up:literal) => {
        #[cfg(test)]
        mod $name {
            #[allow(unused_imports, reason = "the engine may be named by its whole path")]
            use super::*;

            enum Tested {}

            impl $crate::subject::Subject for Tested {
                const GUARANTEE: $crate::statewalk::Guarantee = {
                    #[allow(unused_imports, reason = "so may the guarantee")]
                    use $crate::statewalk::Guarantee::{self, FewestMoves, None, Optimal, WithinFactor};
                    $guarantee
                };
                const MAY_GIVE_UP: bool = $may_give_up;

                fn engine<P: $crate::subject::Problem>() -> Box<dyn $crate::statewalk::Engine<P>> {
                    Box::new($engine)
                }
            }

            $crate::engine_tests!(@tests faults:
                an_inconsistent_heuristic_reopens_a_state
                deepening_accepts_no_goal_past_its_bound
                bidirectional_search_looks_past_the_first_meeting
                a_cycle_that_costs_nothing_ends
                a_cycle_with_no_way_out_is_unsolvable
                overflow_on_a_route_that_does_not_matter_is_ignored
                overflow_on_the_only_route_is_an_error
                the_highest_cost_that_fits_is_a_cost_like_any_other
                fractional_and_very_large_costs_add_up
                a_negative_or_nan_cost_is_an_error_that_names_the_state_and_the_action
                an_infinite_cost_is_no_move_at_all
                fewest_moves_on_unequal_costs_is_never_called_optimal
                of_parallel_edges_the_cheaper_is_named
                a_start_that_is_a_goal_costs_nothing
                there_may_be_several_starts_or_none
                dominance_keeps_a_cheaper_way_with_less_fuel
                an_index_out_of_range_is_an_error_that_names_the_state
            );
            $crate::engine_tests!(@tests limits:
                the_limit_on_expansions_is_exact
                a_limit_never_yields_a_false_optimum
                a_cost_limit_ends_an_endless_space
                a_route_that_costs_exactly_the_limit_is_found
                a_time_limit_ends_an_endless_space
                another_thread_can_cancel_an_endless_search
                a_memory_limit_stops_the_engine_or_bounds_its_table
                nothing_is_left_from_the_last_search
                an_observer_sees_each_expansion_after_its_state_was_reached
            );
            $crate::engine_tests!(@tests properties:
                it_agrees_with_the_oracle_with_each_capability_on_and_off
                dominance_of_every_kind_keeps_the_answer
                symmetry_keeps_the_answer_and_the_route_is_real
                float_and_fixed_point_costs_give_the_same_answers
                what_it_says_at_any_limit_is_true
            );
        }
    };
    (@tests $module:ident: $($test:ident)*) => {$(
        #[test]
        fn $test() {
            $crate::$module::$test::<Tested>();
        }
    )*};
}

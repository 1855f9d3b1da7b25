//! The exact failure rate against published values and its own total.

use quorank_codes::failure::UniformErrors;

#[test]
fn the_rates_agree_with_those_that_song_et_al_simulated() {
    let rows = [
        (2, 7, 5, 2, 2, 0.05812, 0.0579),
        (3, 7, 5, 2, 2, 0.01217, 0.0123),
        (2, 41, 31, 9, 16, 0.01553, 0.0154),
        (2, 41, 27, 9, 16, 0.22989, 0.2312),
        (2, 41, 30, 9, 16, 0.03091, 0.0300),
        (2, 26, 16, 5, 10, 0.13335, 0.1326),
    ];
    for (q, length, code_rank, k, error_rank, exact, simulated) in rows {
        let rate: f64 = UniformErrors { q, length, code_rank, error_rank }.failure_log2(k).exp2();
        assert!((rate - exact).abs() < 5e-6, "{rate} is not {exact}");
        assert!(
            (rate - simulated).abs() < 2.0 * (rate / 1e5).sqrt(),
            "{rate} is far from {simulated}"
        );
    }
}

#[test]
fn tail_ranks_add_up_to_one_and_extreme_rates_survive() {
    let errors = UniformErrors { q: 2, length: 1040, code_rank: 43, error_rank: 36 };
    let total: f64 = (0..=36).map(|r| errors.tail_rank_log2(r).exp2()).sum();
    assert!((total - 1.0).abs() < 1e-12);
    assert!((-5000.0..-4000.0).contains(&errors.failure_log2(3)));
    assert_eq!(UniformErrors { error_rank: 20, ..errors }.failure_log2(3), f64::NEG_INFINITY);
    assert!(UniformErrors { error_rank: usize::MAX, ..errors }.failure_log2(3).is_nan());
    assert!(UniformErrors { error_rank: 41, ..errors }.failure_log2(3).abs() < 1e-12);
}

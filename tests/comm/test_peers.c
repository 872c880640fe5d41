/* The table of the ranks that one talks to. */
#include "comm/peers.h"
#include "tests/support/harness.h"

#include <stdlib.h>

START_TEST(peers_keep_their_notes_as_the_table_grows)
{
    enum { PEERS = 1000 };
    const int stride = 2 << _i;
    pdeme_peers peers = {0};
    for (int i = 0; i < PEERS; i++) {
        ck_assert_ptr_null(pdeme_peers_find(&peers, i * stride));
        pdeme_peers_meet(&peers, i * stride)->sent_to = i % 3 == 0;
    }
    for (int i = 0; i < PEERS; i++) {
        const pdeme_peer *peer = pdeme_peers_meet(&peers, i * stride);
        ck_assert_int_eq(peer->rank, (intmax_t)i * stride);
        ck_assert(peer->sent_to == (i % 3 == 0));
        ck_assert_ptr_null(pdeme_peers_find(&peers, i * stride + 1));
    }
    ck_assert_uint_eq(peers.count, PEERS);
    free(peers.slots);
}
END_TEST

START_TEST(the_table_grows_with_the_peers_and_not_with_their_ranks)
{
    pdeme_peers peers = {0};
    for (int dimension = 0; dimension < 31; dimension++) {
        ck_assert_ptr_nonnull(pdeme_peers_meet(&peers, 1 << dimension));
    }
    ck_assert_uint_le(peers.slot_count, 4 * peers.count);
    free(peers.slots);
}
END_TEST

int main(void)
{
    TCase *tests = tcase_create("peers");
    tcase_add_loop_test(tests, peers_keep_their_notes_as_the_table_grows, 0, 12);
    tcase_add_test(tests, the_table_grows_with_the_peers_and_not_with_their_ranks);
    return run_suite("comm", tests);
}

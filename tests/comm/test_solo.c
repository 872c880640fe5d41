/* The communicator of a process on its own. MPI is never started here, and would abort if used. */
#include "comm/comm.h"
#include "tests/comm/samples.h"
#include "tests/support/harness.h"

static pdeme_comm *comm;

static void create_comm(void)
{
    ASSERT_OK(pdeme_comm_create_solo(&comm, &err));
}

static void destroy_comm(void)
{
    pdeme_comm_destroy(comm);
}

static void expect_text(uint32_t tag, char *text)
{
    pdeme_bytes received;
    int sender = PDEME_NO_RANK;
    ASSERT_OK(pdeme_comm_irecv(comm, PDEME_ANY_RANK, tag, &received, &sender, &err));
    ck_assert_int_eq(sender, 0);
    assert_same_bytes(received, (pdeme_bytes){text, strlen(text)});
    free(received.data);
}

START_TEST(it_is_rank_zero_of_one)
{
    ck_assert_int_eq(pdeme_comm_rank(comm), 0);
    ck_assert_int_eq(pdeme_comm_size(comm), 1);
    ck_assert_int_eq(pdeme_comm_isend(comm, 1, 0, "", 0, NULL), PDEME_BAD_INPUT);
}
END_TEST

START_TEST(messages_to_itself_are_copied_and_keep_their_order_within_a_tag)
{
    char text[] = "first";
    ASSERT_OK(pdeme_comm_isend(comm, 0, 1, text, 5, &err));
    ASSERT_OK(pdeme_comm_isend(comm, 0, 2, "other", 5, &err));
    ASSERT_OK(pdeme_comm_wait_all(comm, &err));
    text[0] = '?';
    expect_text(2, "other");
    ASSERT_OK(pdeme_comm_isend(comm, 0, 1, NULL, 0, &err));
    ASSERT_OK(pdeme_comm_isend(comm, 0, 1, "unread", 6, &err));
    expect_text(1, "first");
    expect_text(1, "");
}
END_TEST

START_TEST(a_parcel_may_send_any_part_of_the_block_that_it_owns)
{
    char *block = strdup("head:body");
    const char *start = _i ? block + 5 : block;
    const pdeme_parcel parcel = {.channel = 1, .data = start, .size = 4, .owned = block};
    ASSERT_OK(pdeme_comm_send(comm, parcel, &err));
    expect_text(1, _i == 0 ? "head" : "body");
}
END_TEST

START_TEST(a_wait_that_nothing_could_end_is_refused)
{
    pdeme_bytes received;
    ASSERT_FAILS(pdeme_comm_recv(comm, PDEME_ANY_RANK, 0, &received, NULL, &err), PDEME_BAD_INPUT,
                 "for ever");
}
END_TEST

START_TEST(exchanges_return_its_own_bytes)
{
    const pdeme_bytes own = sample_bytes(1, 9001 * (size_t)_i);
    pdeme_bytes announced = own;
    pdeme_bytes swapped;
    pdeme_bytes *all = NULL;
    ASSERT_OK(pdeme_comm_broadcast(comm, 0, &announced, &err));
    ASSERT_OK(pdeme_comm_l_exchange(comm, 0, own.data, own.size, &swapped, &err));
    ASSERT_OK(pdeme_comm_g_exchange(comm, own.data, own.size, &all, &err));
    ck_assert(announced.data == own.data && announced.size == own.size);
    assert_same_bytes(swapped, own);
    assert_same_bytes(all[0], own);
    free(own.data);
    free(swapped.data);
    free(all);
}
END_TEST

START_TEST(g_exchange_v_copies_its_population)
{
    pdeme_population *own = sample_population(1, 7);
    pdeme_population *all = NULL;
    ASSERT_OK(pdeme_comm_g_exchange_v(comm, own, &all, &err));
    assert_same_population(all, own);
    pdeme_population_destroy(own);
    pdeme_population_destroy(all);
}
END_TEST

START_TEST(all_reduce_changes_nothing)
{
    double values[] = {-0.0, 2.5};
    ASSERT_OK(pdeme_comm_all_reduce(comm, (pdeme_reduction)_i, values, 2, &err));
    ck_assert(values[0] == 0.0 && signbit(values[0]) && values[1] == 2.5);
    ASSERT_OK(pdeme_comm_barrier(comm, &err));
}
END_TEST

enum { BROADCAST, L_EXCHANGE, G_EXCHANGE, EXCHANGE_COUNT };

/* It has no bytes to give, so it suits only calls that must fail. */
static pdeme_status exchange(int kind, size_t size, pdeme_error *err)
{
    pdeme_bytes bytes = {"", size};
    pdeme_bytes *all = NULL;
    switch (kind) {
    case BROADCAST:
        return pdeme_comm_broadcast(comm, 0, &bytes, err);
    case L_EXCHANGE:
        return pdeme_comm_l_exchange(comm, 0, "", size, &bytes, err);
    default:
        return pdeme_comm_g_exchange(comm, "", size, &all, err);
    }
}

/* Among several ranks the others would be left waiting, and one rank must behave as many do. */
START_TEST(an_exchange_past_the_limit_breaks_the_communicator)
{
    const pdeme_status broken = PDEME_COMM_BROKEN;
    ASSERT_FAILS(exchange(_i, PDEME_MESSAGE_LIMIT + 1, &err), broken, "limit");
    for (int kind = 0; kind < EXCHANGE_COUNT; kind++) {
        ASSERT_FAILS(exchange(kind, 0, &err), broken, "failed earlier");
    }
    ASSERT_FAILS(pdeme_comm_isend(comm, 0, 0, "", 0, &err), broken, "failed earlier");
    ASSERT_FAILS(pdeme_comm_wait_all(comm, &err), broken, "failed earlier");
    ASSERT_FAILS(pdeme_comm_barrier(comm, &err), broken, "failed earlier");
}
END_TEST

int main(void)
{
    TCase *tests = tcase_create("solo");
    tcase_add_checked_fixture(tests, create_comm, destroy_comm);
    tcase_add_test(tests, it_is_rank_zero_of_one);
    tcase_add_test(tests, messages_to_itself_are_copied_and_keep_their_order_within_a_tag);
    tcase_add_loop_test(tests, a_parcel_may_send_any_part_of_the_block_that_it_owns, 0, 2);
    tcase_add_test(tests, a_wait_that_nothing_could_end_is_refused);
    tcase_add_loop_test(tests, exchanges_return_its_own_bytes, 0, 2);
    tcase_add_test(tests, g_exchange_v_copies_its_population);
    tcase_add_loop_test(tests, all_reduce_changes_nothing, PDEME_MAX, PDEME_SUM + 1);
    tcase_add_loop_test(tests, an_exchange_past_the_limit_breaks_the_communicator, 0,
                        EXCHANGE_COUNT);
    return run_suite("comm", tests);
}

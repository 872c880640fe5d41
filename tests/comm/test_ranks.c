/* The suite that runs at every rank count. */
#include "tests/comm/team.h"

void mpi_harness_tests(void)
{
    run_message_tests();
    run_collective_tests();
    run_reduce_tests();
    run_traffic_tests();
    run_lifetime_tests();
    run_group_tests();
}

/* A table is refused, or each of its cells can be read. */
#include "src/csv/csv.h"
#include "tests/fuzz/fuzz.h"

void fuzz_prepare(void)
{
}

static pdeme_status read_numbers(pdeme_csv *csv, pdeme_error *err)
{
    pdeme_status status = PDEME_OK;
    for (size_t column = 0; column < csv->names.count && status == PDEME_OK; column++) {
        status = pdeme_csv_settle_decimals(csv, &column, 1, err);
        for (size_t row = 0; row < csv->sheet.count && status == PDEME_OK; row++) {
            double value = 0.0;
            status = pdeme_csv_number(csv, row, column, &value, err);
        }
    }
    return status;
}

void fuzz_one(pdeme_bytes input)
{
    fuzz_write_file("t.csv", input);
    pdeme_csv csv;
    pdeme_error err = {""};
    pdeme_status status = pdeme_csv_read(&csv, "t.csv", &(pdeme_list){0}, &err);
    if (status == PDEME_OK) {
        status = read_numbers(&csv, &err);
    }
    if (status != PDEME_OK) {
        fuzz_require_refusal(status, &err);
    }
    pdeme_csv_release(&csv);
}

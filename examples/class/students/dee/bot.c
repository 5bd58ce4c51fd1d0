/* A broken submission: it does not compile. */
int main(void) {
    return 0
}

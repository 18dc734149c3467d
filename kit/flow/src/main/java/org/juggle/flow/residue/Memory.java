package org.juggle.flow.residue;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** The words of a memory, which has one for each address. */
record Memory(List<Bits> words) implements Value {
    @Override
    public boolean isKnown() {
        return words.stream().allMatch(Bits::isKnown);
    }

    @Override
    public Memory either(Value other) {
        List<Bits> others = ((Memory) other).words;
        return new Memory(IntStream.range(0, words.size())
                .mapToObj(at -> words.get(at).either(others.get(at)))
                .toList());
    }

    Bits read(Bits address) {
        return address.isKnown()
                ? words.get(address.ones().intValue())
                : Bits.anything(words.get(0).width());
    }

    /** At an unknown address, any word may be the one that changes. */
    Memory written(Bits address, Bits word) {
        List<Bits> after = new ArrayList<>(words);
        if (address.isKnown()) {
            after.set(address.ones().intValue(), word);
        } else {
            after.replaceAll(word::either);
        }
        return new Memory(after);
    }
}

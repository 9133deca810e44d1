package dev.pando.replicated.internal.state;

import java.util.Collection;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The replicas whose showing a part lets its history be forgotten.
 *
 * @param present the members that are not evicted
 */
record Audience(Set<String> members, Set<String> present) {
    static Audience of(Collection<Member> members) {
        return new Audience(
                members.stream().map(Member::name).collect(Collectors.toSet()),
                members.stream()
                        .filter(member -> !member.isEvicted())
                        .map(Member::name)
                        .collect(Collectors.toSet()));
    }
}

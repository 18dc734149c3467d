package com.example.spring;

import org.juggle.Juggle;
import org.juggle.services.math.AddService;
import org.springframework.boot.CommandLineRunner;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Bean;

/** Juggle and its services as beans. Spring closes Juggle when the application ends. */
@SpringBootApplication
public class Application {
    public static void main(String[] arguments) {
        SpringApplication.run(Application.class, arguments);
    }

    @Bean
    Juggle juggle() {
        return Juggle.start();
    }

    @Bean
    AddService adder(Juggle juggle) {
        return juggle.service(AddService.class);
    }

    @Bean
    CommandLineRunner example(AddService adder, Juggle juggle) {
        return arguments -> System.out.println("40 + 2 = " + adder.add(40, 2) + ", on the board "
                + juggle.juggler().snapshot().board().name());
    }
}
